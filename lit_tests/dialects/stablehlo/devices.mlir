// RUN: %roundtrip --reference=torch-mlir

func.func @collectives(%arg0: tensor<4x6xf32>) {
  %0 = stablehlo.replica_id : tensor<ui32>
  %1 = stablehlo.partition_id : tensor<ui32>
  %2 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 7, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> : (tensor<4x6xf32>) -> tensor<8x6xf32>
  %3 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 0 : i64, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<4x6xf32>) -> tensor<8x3xf32>
  %4 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %10 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %10 : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %5 = "stablehlo.collective_reduce"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %10 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %10 : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %6 = "stablehlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, scatter_dimension = 0 : i64}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %10 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %10 : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<2x6xf32>
  %7 = "stablehlo.collective_broadcast"(%arg0) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "row", size = 4>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "row", sub_axis_info = (1)2>]>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %8 = "stablehlo.collective_permute"(%arg0) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %9 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

func.func @transfers(%arg0: tensor<3xf32>) {
  %0 = stablehlo.create_token : !stablehlo.token
  %1 = stablehlo.after_all %0, %0 : !stablehlo.token
  %2:2 = "stablehlo.infeed"(%0) <{infeed_config = "", layout = [[0]]}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  %3 = "stablehlo.outfeed"(%arg0, %0) <{outfeed_config = "queue"}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
  %4 = "stablehlo.send"(%arg0, %0) <{channel_handle = #stablehlo.channel_handle<handle = 7, type = 2>, is_host_transfer = true}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
  %5:2 = "stablehlo.recv"(%0) <{channel_handle = #stablehlo.channel_handle<handle = 7, type = 1>}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  %6 = "stablehlo.async_start"(%arg0) ({
  ^bb0(%arg1: tensor<3xf32>):
    %8 = stablehlo.slice %arg1 [0:1] : (tensor<3xf32>) -> tensor<1xf32>
    stablehlo.return %8 : tensor<1xf32>
  }) : (tensor<3xf32>) -> !stablehlo.future<tensor<1xf32>>
  %7 = "stablehlo.async_done"(%6) : (!stablehlo.future<tensor<1xf32>>) -> tensor<1xf32>
  return
}

func.func private @soften(tensor<3xf32>) -> tensor<3xf32>
func.func @calls(%arg0: tensor<3xf32>) {
  %0 = stablehlo.custom_call @"in-place"(%arg0) {api_version = 4 : i32, backend_config = {scale = 2 : i64}, has_side_effect = true, operand_layouts = [dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<3xf32>) -> tensor<3xf32>
  %1 = stablehlo.custom_call @Pin(%arg0) : (tensor<3xf32>) -> memref<3xf32>
  %2 = stablehlo.composite "nn.soften" %arg0 {composite_attributes = {beta = 2 : i64}, decomposition = @soften, version = 3 : i32} : (tensor<3xf32>) -> tensor<3xf32>
  %3 = stablehlo.composite "nn.soften" %arg0 ({
    stablehlo.return 
  }) {decomposition = @soften} : (tensor<3xf32>) -> tensor<3xf32>
  return
}
