// RUN: %roundtrip

func.func @making_and_taking_apart(%arg0: index, %arg1: f32, %arg2: complex<f32>) {
  %cst = complex.constant [1.000000e+00, -2.000000e+00] : complex<f64>
  %cst_0 = complex.constant [1 : i8, 2 : i8] {note} : complex<i8>
  %0 = complex.create %arg1, %arg1 : complex<f32>
  %1 = complex.abs %arg2 : complex<f32>
  %2 = complex.angle %arg2 : complex<f32>
  %3 = complex.re %arg2 : complex<f32>
  %4 = complex.im %arg2 : complex<f32>
  %5 = complex.bitcast %arg2 : complex<f32> to i64
  %6 = complex.bitcast %arg1 : f32 to complex<f16>
  %7 = complex.bitcast %arg0 : index to index
  return
}

func.func @functions(%arg0: i32, %arg1: complex<f32>) {
  %0 = complex.add %arg1, %arg1 : complex<f32>
  %1 = complex.sub %arg1, %arg1 : complex<f32>
  %2 = complex.mul %arg1, %arg1 : complex<f32>
  %3 = complex.div %arg1, %arg1 : complex<f32>
  %4 = complex.pow %arg1, %arg1 : complex<f32>
  %5 = complex.atan2 %arg1, %arg1 : complex<f32>
  %6 = complex.eq %arg1, %arg1 : complex<f32>
  %7 = complex.neq %arg1, %arg1 : complex<f32>
  %8 = complex.conj %arg1 : complex<f32>
  %9 = complex.neg %arg1 : complex<f32>
  %10 = complex.sign %arg1 : complex<f32>
  %11 = complex.exp %arg1 : complex<f32>
  %12 = complex.expm1 %arg1 : complex<f32>
  %13 = complex.log %arg1 : complex<f32>
  %14 = complex.log1p %arg1 : complex<f32>
  %15 = complex.rsqrt %arg1 : complex<f32>
  %16 = complex.sqrt %arg1 : complex<f32>
  %17 = complex.cos %arg1 : complex<f32>
  %18 = complex.sin %arg1 : complex<f32>
  %19 = complex.tan %arg1 : complex<f32>
  %20 = complex.tanh %arg1 : complex<f32>
  %21 = complex.powi %arg1, %arg0 : complex<f32>, i32
  return
}

func.func @fast(%arg0: i32, %arg1: complex<f32>) {
  %0 = complex.mul %arg1, %arg1 fastmath<nnan,contract> : complex<f32>
  %1 = complex.abs %arg1 fastmath<fast> : complex<f32>
  %2 = complex.powi %arg1, %arg0 fastmath<none> : complex<f32>, i32
  return
}
