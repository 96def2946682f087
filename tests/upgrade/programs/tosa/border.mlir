// RELEASE: 16
func.func @compute() -> tensor<1x4x3x1xf32> {
  %x = "tosa.const"() {value = dense<[[[[1.0], [3.0]], [[6.0], [10.0]]]]> : tensor<1x2x2x1xf32>} : () -> tensor<1x2x2x1xf32>
  // The type has one row more than the border gives.
  %large = "tosa.resize"(%x) {border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 4, 2, 2, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x4x3x1xf32>
  return %large : tensor<1x4x3x1xf32>
}
