// RUN: %errors --no-reference

// mlir-opt ignores the fourth operand.
func.func @outer_four_operands(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected at most 3 operands}}
  %0 = vector.outerproduct %v, %x, %v, %v : vector<4xf32>, f32
  return
}

// -----

func.func @too_many_results(%v: vector<4000000000xf32>) {
  // expected-error @+1 {{more than the limit of 1048576 separate elements}}
  vector.to_elements %v : vector<4000000000xf32>
  return
}
