// RUN: %roundtrip --reference=torch-mlir

func.func @floats(%arg0: tensor<3xf32>) {
  %0 = stablehlo.abs %arg0 : tensor<3xf32>
  %1 = stablehlo.cbrt %arg0 : tensor<3xf32>
  %2 = stablehlo.ceil %arg0 : tensor<3xf32>
  %3 = stablehlo.cosine %arg0 : tensor<3xf32>
  %4 = stablehlo.exponential %arg0 : tensor<3xf32>
  %5 = stablehlo.exponential_minus_one %arg0 : tensor<3xf32>
  %6 = stablehlo.floor %arg0 : tensor<3xf32>
  %7 = stablehlo.log %arg0 : tensor<3xf32>
  %8 = stablehlo.log_plus_one %arg0 : tensor<3xf32>
  %9 = stablehlo.logistic %arg0 : tensor<3xf32>
  %10 = stablehlo.negate %arg0 : tensor<3xf32>
  %11 = stablehlo.round_nearest_afz %arg0 : tensor<3xf32>
  %12 = stablehlo.round_nearest_even %arg0 : tensor<3xf32>
  %13 = stablehlo.rsqrt %arg0 : tensor<3xf32>
  %14 = stablehlo.sign %arg0 : tensor<3xf32>
  %15 = stablehlo.sine %arg0 : tensor<3xf32>
  %16 = stablehlo.sqrt %arg0 : tensor<3xf32>
  %17 = stablehlo.tan %arg0 : tensor<3xf32>
  %18 = stablehlo.tanh %arg0 : tensor<3xf32>
  %19 = stablehlo.add %arg0, %arg0 : tensor<3xf32>
  %20 = stablehlo.atan2 %arg0, %arg0 : tensor<3xf32>
  %21 = stablehlo.divide %arg0, %arg0 : tensor<3xf32>
  %22 = stablehlo.maximum %arg0, %arg0 : tensor<3xf32>
  %23 = stablehlo.minimum %arg0, %arg0 : tensor<3xf32>
  %24 = stablehlo.multiply %arg0, %arg0 : tensor<3xf32>
  %25 = stablehlo.power %arg0, %arg0 : tensor<3xf32>
  %26 = stablehlo.remainder %arg0, %arg0 : tensor<3xf32>
  %27 = stablehlo.subtract %arg0, %arg0 : tensor<3xf32>
  %28 = stablehlo.is_finite %arg0 : (tensor<3xf32>) -> tensor<3xi1>
  %29 = stablehlo.reduce_precision %arg0, format = e4m3 : tensor<3xf32>
  %30 = stablehlo.sine %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 5.000000e-01, rtol = 2.500000e-01, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<3xf32>
  return
}

func.func @bits(%arg0: tensor<3xi32>) {
  %0 = stablehlo.count_leading_zeros %arg0 : tensor<3xi32>
  %1 = stablehlo.not %arg0 : tensor<3xi32>
  %2 = stablehlo.popcnt %arg0 : tensor<3xi32>
  %3 = stablehlo.and %arg0, %arg0 : tensor<3xi32>
  %4 = stablehlo.or %arg0, %arg0 : tensor<3xi32>
  %5 = stablehlo.xor %arg0, %arg0 : tensor<3xi32>
  %6 = stablehlo.shift_left %arg0, %arg0 : tensor<3xi32>
  %7 = stablehlo.shift_right_arithmetic %arg0, %arg0 : tensor<3xi32>
  %8 = stablehlo.shift_right_logical %arg0, %arg0 : tensor<3xi32>
  %9 = stablehlo.convert %arg0 : (tensor<3xi32>) -> tensor<3xf8E4M3FN>
  return
}

func.func @complex(%arg0: tensor<3xf32>, %arg1: tensor<?xf32>) {
  %0 = stablehlo.complex %arg0, %arg0 : tensor<3xcomplex<f32>>
  %1 = stablehlo.complex %arg0, %arg1 : (tensor<3xf32>, tensor<?xf32>) -> tensor<3xcomplex<f32>>
  %2 = stablehlo.real %0 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  %3 = stablehlo.imag %0 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  %4 = stablehlo.abs %0 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return
}

func.func @choices(%arg0: tensor<3xf32>, %arg1: tensor<?xf32, #stablehlo.bounds<5>>, %arg2: tensor<f32>) {
  %0 = stablehlo.compare GE, %arg0, %arg0, TOTALORDER : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %1 = stablehlo.compare NE, %arg0, %arg0 {note} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %2 = stablehlo.select %0, %arg0, %arg0 : tensor<3xi1>, tensor<3xf32>
  %3 = stablehlo.select %0, %arg0, %arg1 : (tensor<3xi1>, tensor<3xf32>, tensor<?xf32, #stablehlo.bounds<5>>) -> tensor<3xf32>
  %4 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<3xf32>
  %5 = stablehlo.clamp %arg2, %arg0, %arg2 : (tensor<f32>, tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

func.func @quantized(%arg0: tensor<3xf32>) {
  %0 = stablehlo.uniform_quantize %arg0 : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:2>>
  %1 = stablehlo.add %0, %0 : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:2>>, tensor<3x!quant.uniform<i8:f32, 5.000000e-01:2>>) -> tensor<3x!quant.uniform<i8:f32, 2.500000e-01>>
  %2 = stablehlo.uniform_dequantize %0 : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:2>>) -> tensor<3xf32>
  %cst = stablehlo.constant() <{value = dense<[1, 2, 3]> : tensor<3xi8>}> {note} : () -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:2>>
  return
}
