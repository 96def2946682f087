// RUN: %errors

func.func @for_with_spare_type(%i: index, %f: f32) {
  // expected-error @+1 {{mismatch in number of loop-carried values}}
  scf.for %x = %i to %i step %i iter_args(%a = %f) -> (f32, f32) {}
  return
}

// -----

func.func @for_with_spare_result(%i: index) {
  // expected-error @+1 {{mismatch in number of loop-carried values}}
  "scf.for"(%i, %i, %i) ({
  ^body(%x: index):
    scf.yield
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @for_counts_in_another_type(%i: index) {
  // expected-error @+1 {{expected induction variable to be same type}}
  "scf.for"(%i, %i, %i) ({
  ^body(%x: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @for_forgets_to_yield(%i: index, %f: f32) {
  // expected-error @+2 {{has 0 operands, but region successor needs 1 inputs}}
  // expected-note @+1 {{region branch point}}
  scf.for %x = %i to %i step %i iter_args(%a = %f) -> f32 {}
  return
}

// -----

func.func @for_yields_too_much(%i: index, %f: f32) {
  // expected-error @+1 {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %x = %i to %i step %i {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @for_yields_another_type(%i: index, %n: i32, %f: f32) {
  // expected-error @+1 {{0-th yielded value have different type: 'f32' != 'i32'}}
  scf.for %x = %i to %i step %i iter_args(%a = %f) -> f32 {
    scf.yield %n : i32
  }
  return
}

// -----

func.func @for_ends_otherwise(%i: index) {
  // expected-error @+2 {{expects regions to end with 'scf.yield', found 'ub.unreachable'}}
  // expected-note @+1 {{the absence of terminator implies}}
  scf.for %x = %i to %i step %i {
    ub.unreachable
  }
  return
}

// -----

func.func @generic_if_without_terminator(%b: i1) {
  "scf.if"(%b) ({
    // expected-error @+1 {{block with no terminator}}
    arith.constant true
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @parallel_ends_otherwise(%i: index) {
  // expected-error @+1 {{expects body to terminate with 'scf.reduce'}}
  scf.parallel (%x) = (%i) to (%i) step (%i) {
    // expected-note @+1 {{terminator here}}
    ub.unreachable
  }
  return
}

// -----

func.func @default_ends_otherwise(%i: index) {
  // expected-error @+1 {{expected region to end with scf.yield, but got ub.unreachable}}
  scf.index_switch %i default { ub.unreachable }
  return
}

// -----

func.func @while_with_spare_type() {
  // expected-error @+1 {{expected as many input types as operands (expected 0 got 1)}}
  scf.while : (f32) -> () {} do {}
  return
}

// -----

func.func @while_with_empty_block(%f: f32) {
  // expected-error @+1 {{expects a non-empty block}}
  scf.while (%a = %f) : (f32) -> () {} do { scf.yield }
  return
}

// -----

func.func @while_without_condition() {
  // expected-error @+1 {{'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @+1 {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_without_initial_value(%b: i1, %f: f32) {
  // expected-note @+2 {{region branch point}}
  // expected-error @+1 {{from parent to Region #0}}
  scf.while : () -> () {
  ^before(%a: f32):
    scf.condition(%b)
  } do {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @while_passes_another_type(%b: i1, %f: f32) {
  // expected-error @+1 {{to Region #1: successor operand type #0 'f32' should match}}
  scf.while : () -> f32 {
    // expected-note @+1 {{region branch point}}
    scf.condition(%b) %f : f32
  } do {
  ^after(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @if_with_argument(%b: i1) {
  // expected-error @+1 {{region #0 should have no arguments}}
  scf.if %b {
  ^then(%a: f32):
  }
  return
}

// -----

func.func @if_without_else(%b: i1, %f: f32) {
  // expected-error @+1 {{must have an else block if defining values}}
  scf.if %b -> f32 {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @if_yields_another_type(%b: i1, %n: i32, %f: f32) {
  // expected-error @+1 {{to parent: successor operand type #0 'i32'}}
  scf.if %b -> f32 {
    scf.yield %f : f32
  } else {
    // expected-note @+1 {{region branch point}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @case_without_yield(%i: index) {
  // expected-error @+1 {{expects regions to end with 'scf.yield'}}
  scf.index_switch %i case 1 {} default {}
  return
}

// -----

func.func @case_without_region(%i: index) {
  // expected-error @+1 {{has 0 case regions but 1 case values}}
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @repeated_case(%i: index) {
  // expected-error @+1 {{has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @case_yields_too_much(%i: index, %f: f32) {
  // expected-error @+1 {{to return 0 values, but case region #0 returns 1}}
  scf.index_switch %i
  case 1 {
    // expected-note @+1 {{see yield operation here}}
    scf.yield %f : f32
  }
  default {}
  return
}

// -----

func.func @default_yields_another_type(%i: index, %n: i32) {
  // expected-error @+1 {{expected result #0 of each region to be 'f32'}}
  scf.index_switch %i -> f32
  default {
    // expected-note @+1 {{default region returns 'i32' here}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @region_without_block() {
  // expected-error @+1 {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @region_with_argument() {
  // expected-error @+1 {{region cannot have any arguments}}
  scf.execute_region {
  ^entry(%a: f32):
    scf.yield
  }
  return
}

// -----

func.func @later_block_yields_nothing() {
  // expected-error @+1 {{region branch point has 0 operands}}
  scf.execute_region -> f32 {
    cf.br ^next
  ^next:
    // expected-note @+1 {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @parallel_with_spare_bound(%i: index) {
  // expected-error @+1 {{expected 1 operands}}
  scf.parallel (%x) = (%i, %i) to (%i) step (%i) {}
  return
}

// -----

func.func @parallel_without_ranges() {
  // expected-error @+1 {{needs at least one tuple element}}
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @parallel_stands_still(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{constant step operand must be positive}}
  scf.parallel (%x) = (%i) to (%i) step (%zero) {}
  return
}

// -----

func.func @parallel_with_spare_variable(%i: index) {
  // expected-error @+1 {{same number of induction variables: 2 as bound and step values: 1}}
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%x: index, %y: index):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_counts_in_another_type(%i: index) {
  // expected-error @+1 {{induction variable to be of index type}}
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%x: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @result_without_reduction(%i: index, %f: f32) {
  // expected-error @+1 {{number of results: 1 to be the same as number of reductions: 0}}
  scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {}
  return
}

// -----

func.func @reduction_of_another_type(%i: index, %n: i32, %f: f32) {
  scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @+1 {{0-th reduction operand: 'i32' to be the same as the 0-th result type: 'f32'}}
    scf.reduce(%n : i32) {
    ^combine(%p: i32, %q: i32):
      scf.reduce.return %p : i32
    }
  }
  return
}

// -----

func.func @reduction_without_region(%i: index, %f: f32) {
  scf.parallel (%x) = (%i) to (%i) step (%i) {
    // expected-error @+1 {{number of reduction regions: 0 to be the same as number of reduction operands: 1}}
    scf.reduce(%f : f32)
  }
  return
}

// -----

func.func @reduction_of_one_value(%i: index, %f: f32) {
  scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @+1 {{expected two block arguments with type 'f32'}}
    scf.reduce(%f : f32) {
    ^combine(%p: f32):
      scf.reduce.return %p : f32
    }
  }
  return
}

// -----

func.func @reduction_does_not_return(%i: index, %f: f32) {
  scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @+1 {{must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%f : f32) {
    ^combine(%p: f32, %q: f32):
      ub.unreachable
    }
  }
  return
}

// -----

func.func @reduction_returns_another_type(%i: index, %n: i32, %f: f32) {
  scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^combine(%p: f32, %q: f32):
      // expected-error @+1 {{must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %n : i32
    }
  }
  return
}

// -----

func.func @output_without_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{mismatch between out operands and types}}
  scf.forall (%x) in (4) shared_outs(%o = %t) {}
  return
}

// -----

func.func @output_without_result(%t: tensor<4xf32>) {
  // expected-error @+1 {{produces 0 results, but has only 1 outputs}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%x: index, %y: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @output_unlike_result(%t: tensor<4xf32>) {
  // expected-error @+1 {{to match type of corresponding result ('tensor<?xf32>')}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%x: index, %y: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @output_without_argument(%t: tensor<4xf32>) {
  // expected-error @+1 {{region expects 2 arguments}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%x: index):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @output_unlike_argument(%t: tensor<4xf32>) {
  // expected-error @+1 {{type mismatch between 0-th output and corresponding block argument}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%x: index, %y: f32):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @forall_counts_in_another_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{expects 0-th block argument to be an index}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%x: i32, %y: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @forall_with_spare_bound() {
  // expected-error @+1 {{expected 1 upper bound values, got 2}}
  scf.forall (%x) in (4, 4) {}
  return
}

// -----

func.func @mapping_to_a_number() {
  // expected-error @+1 {{Device Mapping array attribute}}
  scf.forall (%x) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @short_mapping() {
  // expected-error @+1 {{mapping attribute size must match op rank}}
  scf.forall (%x, %y) in (4, 4) {} {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @two_masks() {
  // expected-error @+1 {{at most one device masking attribute}}
  scf.forall (%x) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

func.func @arithmetic_in_parallel() {
  scf.forall (%x) in (4) {
    // expected-error @+1 {{expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      arith.addi %x, %x : index
    }
  }
  return
}

// -----

func.func @insertion_into_unshared_tensor(%t: tensor<4xf32>) {
  scf.forall (%x) in (4) {
    scf.forall.in_parallel {
      // expected-error @+1 {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
