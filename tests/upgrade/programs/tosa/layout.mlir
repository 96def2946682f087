// RELEASE: 19
func.func @compute() -> tensor<3x4xf32> {
  %x = "tosa.const"() <{value = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %order = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %edges = "tosa.const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %nine = "tosa.const"() <{value = dense<9.0> : tensor<f32>}> : () -> tensor<f32>
  %input = tosa.abs %x : (tensor<6xf32>) -> tensor<6xf32>
  %matrix = tosa.reshape %input {new_shape = array<i64: 2, -1>} : (tensor<6xf32>) -> tensor<2x3xf32>
  %turned = tosa.transpose %matrix, %order : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %padded = tosa.pad %turned, %edges, %nine : (tensor<3x2xf32>, tensor<2x2xi64>, tensor<f32>) -> tensor<4x3xf32>
  %tiled = tosa.tile %padded {multiples = array<i64: 1, 2>} : (tensor<4x3xf32>) -> tensor<4x6xf32>
  %part = tosa.slice %tiled {size = array<i64: 3, 4>, start = array<i64: 0, 1>} : (tensor<4x6xf32>) -> tensor<3x4xf32>
  return %part : tensor<3x4xf32>
}
