// RELEASE: 19
func.func @compute() -> tensor<3x3xf32> {
  %x = "tosa.const"() <{value = dense<[[10, -20, 30], [40, 5, -60]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %w = "tosa.const"() <{value = dense<[[1, 2, 3], [-4, 5, 6], [7, -8, 9]]> : tensor<3x3xi8>}> : () -> tensor<3x3xi8>
  %b = "tosa.const"() <{value = dense<[100, -50, 7]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %edges = "tosa.const"() <{value = dense<[[0, 1], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %padded = tosa.pad %x, %edges {quantization_info = #tosa.pad_quant<input_zp = 11>} : (tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<3x3xi8>
  %sums = tosa.fully_connected %padded, %w, %b {quantization_info = #tosa.conv_quant<input_zp = 3, weight_zp = -2>} : (tensor<3x3xi8>, tensor<3x3xi8>, tensor<3xi32>) -> tensor<3x3xi32>
  %bytes = tosa.rescale %sums {double_round = true, input_zp = 0 : i32, multiplier = array<i32: 1073741824, 1500000000, 1200000000>, output_zp = -5 : i32, per_channel = true, scale32 = true, shift = array<i8: 33, 34, 33>} : (tensor<3x3xi32>) -> tensor<3x3xi8>
  %negated = tosa.negate %bytes {quantization_info = #tosa.unary_quant<input_zp = 4, output_zp = -7>} : (tensor<3x3xi8>) -> tensor<3x3xi8>
  %bounded = tosa.clamp %negated {max_fp = 0.0 : f32, max_int = 300 : i64, min_fp = 0.0 : f32, min_int = -50 : i64} : (tensor<3x3xi8>) -> tensor<3x3xi8>
  %floats = tosa.cast %bounded : (tensor<3x3xi8>) -> tensor<3x3xf32>
  return %floats : tensor<3x3xf32>
}
