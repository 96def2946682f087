// RELEASE: 16
func.func @compute() -> tensor<1x2x1x2xf32> {
  %x = "tosa.const"() {value = dense<[[[[1.0], [2.0], [3.0], [4.0], [-5.0], [6.0]], [[7.0], [-8.0], [9.0], [1.5], [2.5], [3.5]], [[4.5], [5.5], [-6.5], [7.5], [8.5], [9.5]], [[0.5], [1.0], [2.0], [-3.0], [5.0], [8.0]], [[13.0], [2.0], [1.0], [3.0], [4.0], [5.0]], [[5.0], [8.0], [-9.0], [1.0], [4.0], [4.0]]]]> : tensor<1x6x6x1xf32>} : () -> tensor<1x6x6x1xf32>
  %w = "tosa.const"() {value = dense<[[[[1.0], [2.0]], [[3.0], [-4.0]]], [[[0.5], [-1.0]], [[2.0], [1.0]]]]> : tensor<2x2x2x1xf32>} : () -> tensor<2x2x2x1xf32>
  %b = "tosa.const"() {value = dense<[0.25, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  // One row of padding is never read, nor is one column of the input.
  %conv = "tosa.conv2d"(%x, %w, %b) {dilation = array<i64: 1, 1>, pad = array<i64: 2, 1, 1, 0>, stride = array<i64: 2, 2>} : (tensor<1x6x6x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>) -> tensor<1x4x3x2xf32>
  %most = "tosa.max_pool2d"(%conv) {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x4x3x2xf32>) -> tensor<1x3x1x2xf32>
  %mean = "tosa.avg_pool2d"(%most) {kernel = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x1x2xf32>) -> tensor<1x2x1x2xf32>
  return %mean : tensor<1x2x1x2xf32>
}
