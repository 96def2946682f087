// RUN: %roundtrip --reference=torch-mlir

func.func @products(%arg0: tensor<4x6xf32>, %arg1: tensor<6xf32>) {
  %0 = stablehlo.dot %arg0, %arg1 : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4xf32>
  %1 = stablehlo.dot %arg1, %arg1, precision = [HIGH, HIGHEST] : (tensor<6xf32>, tensor<6xf32>) -> tensor<f64>
  %2 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4xf32>
  %3 = stablehlo.dot_general %arg1, %arg1, contracting_dims = [] x [], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false> : (tensor<6xf32>, tensor<6xf32>) -> tensor<6x6xf32>
  %4 = stablehlo.einsum %arg0, %arg1, config = "ij,j->i" : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4xf32>
  %5 = stablehlo.unary_einsum %arg0, config = "ij->j" : (tensor<4x6xf32>) -> tensor<6xf32>
  return
}

func.func @convolutions(%arg0: tensor<2x9x4xf32>, %arg1: tensor<6x2x3xf32>, %arg2: tensor<1x2xi32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0], window = {stride = [2], pad = [[1, -2]], lhs_dilate = [3], rhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<6x2x10xf32>
  %1 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[o, i, 0]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<2x7x6xf32>
  %2 = "stablehlo.dynamic_conv"(%arg0, %arg1, %arg2) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[o, i, 0]->[b, 0, f]>, feature_group_count = 2 : i64}> : (tensor<2x9x4xf32>, tensor<6x2x3xf32>, tensor<1x2xi32>) -> tensor<2x?x6xf32>
  return
}

func.func @solvers(%arg0: tensor<4x4xf32>, %arg1: tensor<4x6xf32>) {
  %0 = stablehlo.cholesky %arg0 : tensor<4x4xf32>
  %1 = stablehlo.cholesky %arg0, lower = true : tensor<4x4xf32>
  %2 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  %3 = stablehlo.fft %arg1, type = RFFT, length = [4, 6] : (tensor<4x6xf32>) -> tensor<4x4xcomplex<f32>>
  %4 = stablehlo.fft %3, type = IRFFT, length = [7] : (tensor<4x4xcomplex<f32>>) -> tensor<4x7xf32>
  return
}

func.func @normalisation(%arg0: tensor<4x6xf32>, %arg1: tensor<6xf32>) {
  %0 = "stablehlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg1, %arg1) <{epsilon = 1.250000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) -> tensor<4x6xf32>
  %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 1.250000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>)
  %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg1, %arg1, %arg1, %arg0) <{epsilon = 1.250000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<4x6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>)
  return
}
