// RUN: %roundtrip --reference=torch-mlir

func.func @tensors(%arg0: tensor<4x8xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4x2xi32>, %arg3: tensor<4x2xf32>, %arg4: i1) {
  %0:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%arg0 : tensor<4x8xf32>) outs(%arg0, %arg1 : tensor<4x8xf32>, tensor<4xf32>) {
  ^bb0(%arg5: f32, %arg6: f32):
    tm_tensor.yield %arg5 : f32
  } -> tensor<4x8xf32>, tensor<4xf32>
  %1 = tm_tensor.scatter {dimension_map = array<i64: 0, 1>} unique_indices(true) ins(%arg1, %arg2 : tensor<4xf32>, tensor<4x2xi32>) outs(%arg0 : tensor<4x8xf32>) {
  ^bb0(%arg5: f32, %arg6: f32):
    tm_tensor.yield %arg5 : f32
  } -> tensor<4x8xf32>
  %2:2 = tm_tensor.topk dimension(1) ins(%arg0 : tensor<4x8xf32>) outs(%arg3, %arg2 : tensor<4x2xf32>, tensor<4x2xi32>) {
  ^bb0(%arg5: f32, %arg6: f32):
    tm_tensor.yield %arg4 : i1
  } -> tensor<4x2xf32>, tensor<4x2xi32>
  %3 = tm_tensor.attention {scale = 5.000000e-01 : f64} ins(%arg0, %arg0, %arg0 : tensor<4x8xf32>, tensor<4x8xf32>, tensor<4x8xf32>) outs(%arg0 : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}
func.func @in_place(%arg0: memref<?xi32>, %arg1: memref<?xf32>, %arg2: i1) {
  tm_tensor.sort dimension(0) outs(%arg0, %arg1 : memref<?xi32>, memref<?xf32>) {
  ^bb0(%arg3: i32, %arg4: i32, %arg5: f32, %arg6: f32):
    tm_tensor.yield %arg2 : i1
  }
  return
}
