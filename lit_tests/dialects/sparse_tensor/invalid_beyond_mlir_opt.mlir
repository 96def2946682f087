// RUN: %errors --no-reference

// mlir-opt lets these through, and then crashes or prints what it cannot read.

func.func @no_spaces() {
  // expected-error @+1 {{expected at least one iteration space}}
  "sparse_tensor.coiterate"() <{cases = [], crdUsedLvls = 0, operandSegmentSizes = array<i32: 0, 0>}>
    : () -> ()
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @case_without_region(%rows: !rows) {
  // expected-error @+1 {{has 1 cases, but 0 regions}}
  "sparse_tensor.coiterate"(%rows) <{cases = [1], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}>
    : (!rows) -> ()
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @case_of_absent_space(%rows: !rows) {
  // expected-error @+1 {{names an iteration space that is not there}}
  "sparse_tensor.coiterate"(%rows) <{cases = [2], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}>
    ({ ^bb0(%a: !row): "sparse_tensor.yield"() : () -> () }) : (!rows) -> ()
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @case_without_iterator(%rows: !rows) {
  // expected-error @+1 {{expected region #0 to have 1 arguments}}
  "sparse_tensor.coiterate"(%rows) <{cases = [1], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}>
    ({ "sparse_tensor.yield"() : () -> () }) : (!rows) -> ()
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @result_without_case(%rows: !rows, %x: f32) {
  // expected-error @+1 {{expected at least one case}}
  %0 = sparse_tensor.coiterate (%rows) iter_args(%s = %x) : (!rows) -> f32
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @coordinate_without_argument(%rows: !rows) {
  // expected-error @+1 {{mismatch in number of basic block args}}
  "sparse_tensor.iterate"(%rows) <{crdUsedLvls = 1}> ({ ^bb0(%a: !row): "sparse_tensor.yield"() : () -> () }) : (!rows) -> ()
  return
}
