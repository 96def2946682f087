// Weighs values by the exponentials of sparse scores. `mlir-opt --sparsifier` fails on this.

#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>

func.func @attend(%scores: tensor<8x8xf32, #CSR>, %values: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %square = tensor.empty() : tensor<8x8xf32>
  %weights = linalg.exp ins(%scores : tensor<8x8xf32, #CSR>) outs(%square : tensor<8x8xf32>) -> tensor<8x8xf32>
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %mixed = linalg.matmul ins(%weights, %values : tensor<8x8xf32>, tensor<8x4xf32>) outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %result = linalg.add ins(%mixed, %values : tensor<8x4xf32>, tensor<8x4xf32>) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %result : tensor<8x4xf32>
}
