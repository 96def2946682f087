// RUN: %errors

func.func @root_of_integer(%n: i32) {
  // expected-error @+1 {{operand #0 must be floating-point-like}}
  math.sqrt %n : i32
  return
}

// -----

func.func @scalar_power_of_vector(%n: i32, %v: vector<4xf32>) {
  // expected-error @+1 {{requires the same shape}}
  math.fpowi %v, %n : vector<4xf32>, i32
  return
}

// -----

func.func @scalar_class_of_vector(%v: vector<4xf32>) {
  // expected-error @+1 {{failed to verify that}}
  "math.isnan"(%v) : (vector<4xf32>) -> i1
  return
}
