// RELEASE: 16
func.func @compute() -> tensor<2x3xf32> {
  %x = "tosa.const"() {value = dense<[[1.0, -2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %row = "tosa.const"() {value = dense<[0.5, 2.0, 1.25]> : tensor<3xf32>} : () -> tensor<3xf32>
  %scaled = "tosa.mul"(%row, %x) {shift = 0 : i32} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %bounded = "tosa.clamp"(%scaled) {min_fp = -1.5 : f32, max_fp = 8.0 : f32, min_int = 0, max_int = 1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %product = "tosa.reduce_prod"(%x) {axis = 1 : i64} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %negated = "tosa.negate"(%product) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %sum = "tosa.add"(%bounded, %negated) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}
