// RUN: %roundtrip --no-reference

// mlir-opt cannot read an empty list of levels in the custom forms, so these stay generic.

#sparse = #sparse_tensor.encoding<{ map = (d0) -> (d0 : dense) }>
func.func @values_alone(%arg0: tensor<4xf32>) {
  %0 = "sparse_tensor.assemble"(%arg0) : (tensor<4xf32>) -> tensor<4xf32, #sparse>
  %ret_values, %val_len = "sparse_tensor.disassemble"(%0, %arg0) : (tensor<4xf32, #sparse>, tensor<4xf32>) -> (tensor<4xf32>, index)
  return
}
