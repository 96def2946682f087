// RUN: %roundtrip --reference=torch-mlir

func.func @creation(%arg0: tensor<2xi64>, %arg1: tensor<f32>) {
  %c = stablehlo.constant dense<true> : tensor<i1>
  %cst = stablehlo.constant {note} dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
  %0 = stablehlo.iota dim = 1 : tensor<4x6xf32>
  %1 = stablehlo.dynamic_iota %arg0, dim = 0 : (tensor<2xi64>) -> tensor<?x?xf32>
  %2 = stablehlo.rng %arg1, %arg1, %arg0, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %output_state, %output = stablehlo.rng_bit_generator %arg0, algorithm = THREE_FRY : (tensor<2xi64>) -> (tensor<2xi64>, tensor<5xui32>)
  return
}

func.func @reshaping(%arg0: tensor<4x6xf32>, %arg1: tensor<2xi64>, %arg2: tensor<i32>) {
  %0 = stablehlo.broadcast %arg0, sizes = [2] : (tensor<4x6xf32>) -> tensor<2x4x6xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<4x6xf32>) -> tensor<6x3x4xf32>
  %2 = stablehlo.dynamic_broadcast_in_dim %arg0, %arg1, dims = [0, 1] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<4x6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %3 = stablehlo.reshape %arg0 : (tensor<4x6xf32>) -> tensor<24xf32>
  %4 = stablehlo.dynamic_reshape %arg0, %arg1 : (tensor<4x6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %5 = stablehlo.bitcast_convert %arg0 : (tensor<4x6xf32>) -> tensor<4x6x4xi8>
  %6 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %7 = stablehlo.reverse %arg0, dims = [1] : tensor<4x6xf32>
  %8 = stablehlo.set_dimension_size %arg0, %arg2, dim = 0 : (tensor<4x6xf32>, tensor<i32>) -> tensor<?x6xf32, #stablehlo.bounds<4, ?>>
  %9 = stablehlo.get_dimension_size %8, dim = 0 : (tensor<?x6xf32, #stablehlo.bounds<4, ?>>) -> tensor<i32>
  %10 = stablehlo.concatenate %arg0, %8, dim = 0 : (tensor<4x6xf32>, tensor<?x6xf32, #stablehlo.bounds<4, ?>>) -> tensor<?x6xf32, #stablehlo.bounds<8, ?>>
  return
}

func.func @slicing(%arg0: tensor<4x6xf32>, %arg1: tensor<2xi64>, %arg2: tensor<i32>, %arg3: tensor<f32>) {
  %0 = stablehlo.slice %arg0 [1:3, 0:6:4] : (tensor<4x6xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.dynamic_slice %arg0, %arg2, %arg2, sizes = [1, 5] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x5xf32>
  %2 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %arg2 : (tensor<4x6xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
  %3 = stablehlo.real_dynamic_slice %arg0, %arg1, %arg1, %arg1 : (tensor<4x6xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  %4 = stablehlo.pad %arg0, %arg3, low = [-1, 0], high = [0, 2], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6x8xf32>
  %5 = stablehlo.dynamic_pad %arg0, %arg3, %arg1, %arg1, %arg1 : (tensor<4x6xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

func.func @indexing(%arg0: tensor<4x6xf32>, %arg1: tensor<2xi64>, %arg2: tensor<3xi32>, %arg3: tensor<4x1xi32>) {
  %0 = "stablehlo.gather"(%arg0, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x5xf32>
  %1 = "stablehlo.dynamic_gather"(%arg0, %arg3, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = true}> : (tensor<4x6xf32>, tensor<4x1xi32>, tensor<2xi64>) -> tensor<4x?xf32>
  %2 = "stablehlo.scatter"(%arg0, %arg2, %0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
    %4 = stablehlo.add %arg4, %arg5 : tensor<f32>
    stablehlo.return %4 : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<3xi32>, tensor<3x5xf32>) -> tensor<4x6xf32>
  %3 = "stablehlo.torch_index_select"(%arg0, %arg2) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x6xf32>
  return
}
