// RUN: %roundtrip

func.func @functions_of_floats(%arg0: f32, %arg1: tensor<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xi32>) {
  %0 = math.absf %arg0 : f32
  %1 = math.ceil %arg0 : f32
  %2 = math.floor %arg0 : f32
  %3 = math.round %arg0 : f32
  %4 = math.roundeven %arg0 : f32
  %5 = math.trunc %arg0 : f32
  %6 = math.cbrt %arg0 : f32
  %7 = math.rsqrt %arg0 : f32
  %8 = math.sqrt %arg0 : f32
  %9 = math.erf %arg0 : f32
  %10 = math.erfc %arg0 : f32
  %11 = math.exp %arg0 : f32
  %12 = math.exp2 %arg0 : f32
  %13 = math.expm1 %arg0 : f32
  %14 = math.log %arg0 : f32
  %15 = math.log10 %arg0 : f32
  %16 = math.log1p %arg0 : f32
  %17 = math.log2 %arg0 : f32
  %18 = math.cos %arg0 : f32
  %19 = math.sin %arg0 : f32
  %20 = math.tan %arg0 : f32
  %21 = math.acos %arg0 : f32
  %22 = math.asin %arg0 : f32
  %23 = math.atan %arg0 : f32
  %24 = math.cosh %arg0 : f32
  %25 = math.sinh %arg0 : f32
  %26 = math.tanh %arg0 : f32
  %27 = math.acosh %arg0 : f32
  %28 = math.asinh %arg0 : f32
  %29 = math.atanh %arg0 : f32
  %sin, %cos = math.sincos %arg0 : f32
  %30 = math.atan2 %arg2, %arg2 : vector<4xf32>
  %31 = math.copysign %arg2, %arg2 : vector<4xf32>
  %32 = math.powf %arg2, %arg2 : vector<4xf32>
  %33 = math.fma %arg1, %arg1, %arg1 : tensor<4xf32>
  %34 = math.clampf %arg0 to [%arg0, %arg0] : f32
  %35 = math.fpowi %arg2, %arg3 : vector<4xf32>, vector<4xi32>
  return
}

func.func @functions_of_integers(%arg0: index, %arg1: i32) {
  %0 = math.absi %arg1 : i32
  %1 = math.ctlz %arg1 : i32
  %2 = math.ctpop %arg1 : i32
  %3 = math.cttz %arg1 : i32
  %4 = math.ipowi %arg0, %arg0 : index
  return
}

func.func @classes(%arg0: tensor<?xf32>) {
  %0 = math.isfinite %arg0 : tensor<?xf32>
  %1 = math.isinf %arg0 : tensor<?xf32>
  %2 = math.isnan %arg0 : tensor<?xf32>
  %3 = math.isnormal %arg0 : tensor<?xf32>
  return
}

func.func @fast(%arg0: i32, %arg1: f32) {
  %0 = math.exp %arg1 fastmath<afn> : f32
  %sin, %cos = math.sincos %arg1 fastmath<fast> : f32
  %1 = math.clampf %arg1 to [%arg1, %arg1] fastmath<nnan> : f32
  %2 = math.fpowi %arg1, %arg0 fastmath<ninf> : f32, i32
  %3 = math.isnan %arg1 {fastmath = #arith.fastmath<nsz>} : f32
  return
}
