// RELEASE: 19
func.func @compute() -> tensor<1x3x3x2xf32> {
  %x = "tosa.const"() <{value = dense<[[[[1.0], [2.0]], [[4.0], [8.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %w = "tosa.const"() <{value = dense<[[[[1.0]], [[2.0]]], [[[-1.0]], [[0.5]]]]> : tensor<2x2x1x1xf32>}> : () -> tensor<2x2x1x1xf32>
  %v = "tosa.const"() <{value = dense<[[[[1.0], [3.0]], [[-2.0], [1.0]]], [[[0.5], [1.0]], [[1.0], [2.0]]]]> : tensor<2x2x2x1xf32>}> : () -> tensor<2x2x2x1xf32>
  %b = "tosa.const"() <{value = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = "tosa.const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %large = tosa.resize %x {border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 2, 1, 2, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x3x3x1xf32>
  %small = tosa.depthwise_conv2d %large, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<2x2x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %spread = tosa.transpose_conv2d %small, %v, %c {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, 3, 3, 2>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %spread : tensor<1x3x3x2xf32>
}
