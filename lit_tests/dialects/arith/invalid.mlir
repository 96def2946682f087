// RUN: %errors

func.func @unsigned_constant() {
  // expected-error @+1 {{integer return type must be signless}}
  arith.constant 1 : ui8
  return
}

// -----

func.func @string_constant() {
  // expected-error @+1 {{value must be an integer, float, or elements attribute}}
  arith.constant "one" : i32
  return
}

// -----

func.func @untyped_constant() {
  // expected-error @+1 {{TypedAttr instance}}
  arith.constant [1]
  return
}

// -----

func.func @listed_scalable_constant() {
  // expected-error @+1 {{unless it's a vector splat}}
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{failed to verify that}}
  "arith.constant"() {value = 1 : i32} : () -> i64
  return
}

// -----

func.func @float_in_integer_op(%f: f32) {
  // expected-error @+1 {{operand #0 must be signless-integer-like}}
  arith.addi %f, %f : f32
  return
}

// -----

func.func @mixed_operands(%n: i32, %l: i64) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  "arith.addi"(%n, %l) : (i32, i64) -> i32
  return
}

// -----

func.func @unknown_flag(%f: f32) {
  // expected-error @+1 {{to be one of}}
  arith.addf %f, %f fastmath<quick> : f32
  return
}

// -----

func.func @unknown_predicate(%n: i32) {
  // expected-error @+1 {{invalid attribute specification}}
  arith.cmpi "olt", %n, %n : i32
  return
}

// -----

func.func @scalar_overflow_of_vectors(%vn: vector<4xi32>) {
  // expected-error @+1 {{all results must be non-scalar}}
  arith.addui_extended %vn, %vn : vector<4xi32>, i1
  return
}

// -----

func.func @mask_for_another_container(%t: tensor<4xf32>, %vb: vector<4xi1>) {
  // expected-error @+1 {{condition is signless i1 or has matching shape}}
  arith.select %vb, %t, %t : vector<4xi1>, tensor<4xf32>
  return
}

// -----

func.func @narrowing_extension(%n: i32) {
  // expected-error @+1 {{operand type 'i32' and result type 'i16' are cast incompatible}}
  arith.extsi %n : i32 to i16
  return
}

// -----

func.func @truncation_to_same_width(%f: f32) {
  // expected-error @+1 {{are cast incompatible}}
  arith.truncf %f : f32 to f32
  return
}

// -----

func.func @bitcast_to_another_width(%f: f32) {
  // expected-error @+1 {{are cast incompatible}}
  arith.bitcast %f : f32 to i64
  return
}

// -----

func.func @index_cast_without_index(%n: i32) {
  // expected-error @+1 {{are cast incompatible}}
  arith.index_cast %n : i32 to i64
  return
}

// -----

func.func @cast_adds_an_encoding(%t: tensor<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  arith.extf %t : tensor<4xf32> to tensor<4xf64, "packed">
  return
}

// -----

func.func @narrowing_scaled_extension(%f: f32) {
  // expected-error @+1 {{operand types 'f32', 'f32' and result type 'f16'}}
  arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

func.func @cast_changes_shape(%v: vector<4xf32>) {
  // expected-error @+1 {{requires the same shape}}
  arith.extf %v : vector<4xf32> to vector<2xf64>
  return
}

// -----

func.func @cast_fixes_a_size(%d: tensor<?xf32>) {
  // expected-error @+1 {{have the same tensor dimensions}}
  arith.extf %d : tensor<?xf32> to tensor<4xf64>
  return
}

// -----

func.func @cast_of_unranked_tensor(%u: tensor<*xf32>) {
  // expected-error @+1 {{have the same tensor dimensions}}
  arith.extf %u : tensor<*xf32> to tensor<*xf64>
  return
}

// -----

func.func @cast_changes_container(%m: memref<4xi32>) {
  // expected-error @+1 {{at least one operand must be non-scalar}}
  arith.bitcast %m : memref<4xi32> to vector<4xf32>
  return
}
