// RUN: %roundtrip

func.func @positions() {
  %thread_id_x = gpu.thread_id  x
  %thread_id_x_0 = gpu.thread_id  x upper_bound 128
  %block_id_y = gpu.block_id  y
  %block_dim_z = gpu.block_dim  z {note}
  %grid_dim_x = gpu.grid_dim  x
  %global_id_y = gpu.global_id  y
  %cluster_id_x = gpu.cluster_id  x
  %cluster_dim_y = gpu.cluster_dim  y
  %cluster_block_id_z = gpu.cluster_block_id  z
  %cluster_dim_blocks_x = gpu.cluster_dim_blocks  x upper_bound 8
  %0 = gpu.lane_id upper_bound 32
  %1 = gpu.subgroup_id : index
  %2 = gpu.num_subgroups upper_bound 4 : index
  %3 = gpu.subgroup_size : index
  return
}

func.func @collectives(%arg0: f32, %arg1: vector<4xi16>, %arg2: i32) {
  gpu.barrier
  %0 = gpu.all_reduce  maximumf %arg0 uniform {
  } : (f32) -> f32
  %1 = gpu.all_reduce  %arg2 {
  ^bb0(%arg3: i32, %arg4: i32):
    %8 = arith.muli %arg3, %arg4 : i32
    gpu.yield %8 : i32
  } {note} : (i32) -> i32
  %2 = gpu.subgroup_reduce  xor %arg1 : (vector<4xi16>) -> vector<4xi16>
  %3 = gpu.subgroup_reduce  add %arg0 uniform cluster(size = 8) : (f32) -> f32
  %4 = gpu.subgroup_reduce  mul %arg0 cluster(size = 4, stride = 2) : (f32) -> f32
  %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg2, %arg2 : f32
  %shuffleResult_0, %valid_1 = gpu.shuffle  idx %arg1, %arg2, %arg2 : vector<4xi16>
  %rotateResult, %valid_2 = gpu.rotate %arg0, 3, 16 : f32
  %5 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
  %6 = gpu.subgroup_broadcast %arg1,  specific_lane %arg2 : vector<4xi16>
  gpu.printf "ready\0A"
  gpu.printf "%d and %f" {note}, %arg2, %arg0 : i32, f32
  %7 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  return
}

func.func @one_lane(%arg0: index, %arg1: vector<2x1xf32>, %arg2: f32) {
  gpu.warp_execute_on_lane_0(%arg0)[64] {
  } {note}
  %0:2 = gpu.warp_execute_on_lane_0(%arg0)[16] args(%arg1, %arg2 : vector<2x1xf32>, f32) -> (vector<1x2xf32>, f32) {
  ^bb0(%arg3: vector<4x8xf32>, %arg4: f32):
    gpu.yield %arg3, %arg4 : vector<4x8xf32>, f32
  }
  return
}

func.func @matrices(%arg0: memref<64x64xf16, 3>, %arg1: memref<64x16xvector<4xf32>>, %arg2: index, %arg3: f32) {
  %0 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 64 : index} : memref<64x64xf16, 3> -> !gpu.mma_matrix<32x16xf16, "AOp">
  %1 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 64 : index, transpose} : memref<64x64xf16, 3> -> !gpu.mma_matrix<16x8xf16, "BOp">
  %2 = gpu.subgroup_mma_constant_matrix %arg3 : !gpu.mma_matrix<32x8xf32, "COp">
  %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<32x16xf16, "AOp">, !gpu.mma_matrix<16x8xf16, "BOp"> -> !gpu.mma_matrix<32x8xf32, "COp">
  %4 = gpu.subgroup_mma_elementwise  maxf %2, %3 : (!gpu.mma_matrix<32x8xf32, "COp">, !gpu.mma_matrix<32x8xf32, "COp">) -> !gpu.mma_matrix<32x8xf32, "COp">
  %5 = gpu.subgroup_mma_extract_thread_local %4[%arg2] : !gpu.mma_matrix<32x8xf32, "COp"> -> f32
  %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg2] : f32, !gpu.mma_matrix<32x8xf32, "COp"> -> !gpu.mma_matrix<32x8xf32, "COp">
  gpu.subgroup_mma_store_matrix %6, %arg1[%arg2, %arg2] {leadDimension = 16 : index} : !gpu.mma_matrix<32x8xf32, "COp">, memref<64x16xvector<4xf32>>
  return
}
