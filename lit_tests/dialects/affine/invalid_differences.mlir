// RUN: %errors --no-reference

// mlir-opt accepts this, and prints a bound that it cannot read.
func.func @bound_without_operands() {
  // expected-error @+1 {{expected 1 operands for the upper bound map}}
  "affine.for"() <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<(a) -> (a)>,
    operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index
  }> ({
  ^bb0(%a: index):
    affine.yield
  }) : () -> ()
  return
}
