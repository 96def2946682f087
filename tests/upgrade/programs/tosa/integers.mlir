// RELEASE: 19
func.func @compute() -> tensor<1x2x2xf32> {
  %a = "tosa.const"() <{value = dense<[[[1, -2], [3, 4]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %d = "tosa.const"() <{value = dense<[[[2, 3], [-2, 5]]]> : tensor<1x2x2xi32>}> : () -> tensor<1x2x2xi32>
  %product = tosa.matmul %a, %a {quantization_info = #tosa.matmul_quant<a_zp = 5, b_zp = -3>} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  %square = tosa.mul %product, %product {shift = 2 : i8} : (tensor<1x2x2xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %quotient = tosa.int_div %square, %d : (tensor<1x2x2xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %floats = tosa.cast %quotient : (tensor<1x2x2xi32>) -> tensor<1x2x2xf32>
  return %floats : tensor<1x2x2xf32>
}
