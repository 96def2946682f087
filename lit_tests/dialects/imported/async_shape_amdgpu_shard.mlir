// REQUIRES: ods
// RUN: irtext import-dialect %ods/Async %ods/Shape %ods/AMDGPU/IR %ods/Shard/IR -o %t
// RUN: %roundtrip --load-dialect=%t

async.func @twice(%arg0: f32) -> !async.value<f32> {
  return %arg0 : f32
}
func.func @tasks(%arg0: !async.token, %arg1: !async.value<f32>) {
  %token, %bodyResults:2 = async.execute [%arg0] (%arg1 as %arg2: !async.value<f32>) -> (!async.value<f32>, !async.value<f32>) attributes {urgent} {
    async.yield %arg2, %arg2 : f32, f32
  }
  %token_0 = async.execute {
    async.yield
  }
  %0 = async.await %bodyResults#1 : !async.value<f32>
  async.await %token : !async.token
  return
}
func.func @shapes(%arg0: !shape.shape, %arg1: !shape.witness, %arg2: f32) {
  %0 = shape.const_shape [1, 2] : tensor<2xindex>
  %1 = shape.const_shape  {empty}[] : !shape.shape
  %c3 = shape.const_size 3
  %2 = shape.assuming %arg1 -> (f32) {
    shape.assuming_yield %arg2 : f32
  } {checked}
  shape.assuming %arg1 {
  }
  %3 = shape.reduce(%arg0, %arg2) : !shape.shape -> f32 {
  ^bb0(%arg3: index, %arg4: !shape.size, %arg5: f32):
    shape.yield %arg5 : f32
  } {sum}
  return
}
shape.function_library @rules attributes {draft} {
  func @same(%arg0: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
} mapping {toy.copy = @same}
func.func @matrices(%arg0: f32, %arg1: vector<32xf32>) {
  %0 = amdgpu.mfma 32x32x1 %arg0 * %arg0 + %arg1 {blocks = 2 : i32} blgp =  none : f32, f32, vector<32xf32>
  return
}
shard.grid @grid(shape = 2x?)
func.func @shards(%arg0: tensor<4x8xf32>) {
  %sharding = shard.sharding @grid split_axes = [[0], []] halo_sizes = [1, 2] : !shard.sharding
  %sharding_annotated = shard.shard %arg0 to %sharding : tensor<4x8xf32>
  %proc_linear_idx:2 = shard.process_multi_index on @grid : index, index
  %all_gather = shard.all_gather %arg0 on @grid grid_axes = [0] gather_axis = 0 : tensor<4x8xf32> -> tensor<8x8xf32>
  %down_linear_idx, %up_linear_idx = shard.neighbors_linear_indices on @grid[%proc_linear_idx#0, %proc_linear_idx#1] split_axes = [0] : index, index
  %grid_shape:2 = shard.grid_shape @grid : index, index
  %shard_shape:2 = shard.shard_shape dims = [4, 8] sharding = %sharding device = [%proc_linear_idx#0, %proc_linear_idx#1] : index, index
  return
}
