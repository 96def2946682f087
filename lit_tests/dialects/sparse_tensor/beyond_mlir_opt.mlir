// RUN: %roundtrip --no-reference

// mlir-opt drops the attributes of a loop, and cannot read back what it prints for the rest.

#sparse = #sparse_tensor.encoding<{ map = (d0) -> (d0 : dense) }>
func.func @kept(%arg0: tensor<4xf32>, %arg1: !sparse_tensor.iter_space<#sparse, lvls = 0>) {
  sparse_tensor.iterate %arg2 in %arg1 : !sparse_tensor.iter_space<#sparse, lvls = 0>  {
  } {note}
  sparse_tensor.coiterate (%arg1, %arg1) : (!sparse_tensor.iter_space<#sparse, lvls = 0>, !sparse_tensor.iter_space<#sparse, lvls = 0>)
  case _, _ {
    sparse_tensor.yield  {note} : 
  } {note}
  return
}
