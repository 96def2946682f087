// RUN: %roundtrip --no-reference

// mlir-opt drops the kind of an outer product that has no accumulator.
func.func @kind_without_accumulator(%arg0: vector<4xf32>) {
  %0 = vector.outerproduct %arg0, %arg0 {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32>
  return
}

// mlir-opt prints these result types without parentheses, which it cannot read.
func.func @mask_with_two_results(%arg0: vector<4xi1>, %arg1: f32) {
  %0:2 = vector.mask %arg0 { vector.yield %arg1, %arg1 : f32, f32 } : vector<4xi1> -> (f32, f32)
  return
}
