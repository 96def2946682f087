// RUN: %errors --no-reference

// mlir-opt accepts these, and prints a custom form that it cannot read.

func.func @spare_lower_bound(%i: index) {
  // expected-error @+1 {{same number of induction variables: 1 as bound and step values: 2}}
  "scf.parallel"(%i, %i, %i, %i) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
  ^body(%x: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// -----

func.func @initial_value_of_another_type(%i: index, %f: f32) {
  // expected-error @+1 {{expects the initial values to have the types 'f32'}}
  "scf.parallel"(%i, %i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^body(%x: index):
    scf.reduce(%f : f32) {
    ^combine(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }
  }) : (index, index, index, index) -> f32
  return
}
