// RELEASE: 13
// OLD: --linalg-bufferize --tensor-constant-bufferize --tensor-bufferize --std-bufferize --func-bufferize --finalizing-bufferize --convert-linalg-to-loops --lower-affine --convert-scf-to-std --convert-vector-to-llvm --convert-memref-to-llvm --convert-std-to-llvm
func @main() {
  %c0 = constant 0 : index
  %nine = constant 9.0 : f32
  %a = constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %b = constant dense<[[1.0, -1.0], [0.5, 2.0], [3.0, 0.0]]> : tensor<3x2xf32>
  %empty = linalg.init_tensor [3, 3] : tensor<3x3xf32>
  %start = linalg.fill(%nine, %empty) : f32, tensor<3x3xf32> -> tensor<3x3xf32>
  %product = linalg.matmul_column_major ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>)
      outs(%start : tensor<3x3xf32>) -> tensor<3x3xf32>
  %buffer = memref.buffer_cast %product : memref<3x3xf32>
  %copy = memref.alloc() : memref<3x3xf32>
  linalg.copy(%buffer, %copy) : memref<3x3xf32>, memref<3x3xf32>
  %column = memref.subview %copy[0, 1] [3, 1] [1, 1]
      : memref<3x3xf32> to memref<3x1xf32, offset: 1, strides: [3, 1]>
  affine.for %i = 0 to 3 {
    %x = memref.load %column[%i, %c0] : memref<3x1xf32, affine_map<(i, j) -> (i * 3 + j + 1)>>
    %less = cmpf olt, %x, %nine : f32
    %minus = negf %x : f32
    %y = select %less, %minus, %x : f32
    vector.print %y : f32
  }
  return
}
