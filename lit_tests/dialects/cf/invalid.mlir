// RUN: %errors

func.func @spare_operand(%f: f32) {
  // expected-error @+1 {{branch has 1 operands for successor #0, but target block has 0}}
  cf.br ^end(%f : f32)
^end:
  return
}

// -----

func.func @operand_of_another_type(%b: i1, %n: i32, %f: f32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %b, ^end(%n : i32), ^end(%f : f32)
^end(%x: i32):
  return
}

// -----

func.func @one_weight(%b: i1) {
  // expected-error @+1 {{weights to match number of successors: 1 vs 2}}
  cf.cond_br %b weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @zero_weights(%b: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %b weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @switch_on_float(%f: f32) {
  // expected-error @+1 {{invalid kind of type specified}}
  cf.switch %f : f32, [default: ^end]
^end:
  return
}

// -----

func.func @case_without_value(%n: i32) {
  // expected-error @+1 {{expected integer value}}
  cf.switch %n : i32, [default: ^end, other: ^end]
^end:
  return
}

// -----

func.func @huge_case(%n: i32) {
  // expected-error @+1 {{integer value too large}}
  cf.switch %n : i32, [default: ^end, 0x10000000000000000: ^end]
^end:
  return
}

// -----

func.func @case_lacks_a_type(%n: i32) {
  // expected-error @+1 {{got 2 operands and 1 types}}
  cf.switch %n : i32, [default: ^end, 1: ^end(%n, %n : i32)]
^end:
  return
}

// -----

func.func @case_with_spare_operand(%n: i32) {
  // expected-error @+1 {{branch has 1 operands for successor #1}}
  cf.switch %n : i32, [default: ^end, 1: ^end(%n : i32)]
^end:
  return
}

// -----

func.func @case_of_another_type(%n: i32) {
  // expected-error @+1 {{should match case value type ('i8')}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @spare_case_value(%n: i32) {
  // expected-error @+1 {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @segments_claim_an_operand(%n: i32) {
  // expected-error @+1 {{must share the 0 operands of 'caseOperands'}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
