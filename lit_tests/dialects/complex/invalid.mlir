// RUN: %errors

func.func @three_parts() {
  // expected-error @+1 {{represented as array of two values}}
  complex.constant [1.0, 2.0, 3.0] : complex<f64>
  return
}

// -----

func.func @string_part() {
  // expected-error @+1 {{to be float or integer attributes}}
  complex.constant [1.0, "i"] : complex<f64>
  return
}

// -----

func.func @parts_of_another_type() {
  // expected-error @+1 {{element types ('f64', 'f64') to match}}
  complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @real_operand(%f: f32) {
  // expected-error @+1 {{invalid kind of type specified}}
  complex.re %f : f32
  return
}

// -----

func.func @bitcast_from_index(%i: index) {
  // expected-error @+1 {{operand must be int/float/complex}}
  complex.bitcast %i : index to complex<f32>
  return
}

// -----

func.func @bitcast_to_vector(%z: complex<f32>) {
  // expected-error @+1 {{result must be int/float/complex}}
  complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @bitcast_between_reals(%f: f32) {
  // expected-error @+1 {{either input or output has a complex type}}
  complex.bitcast %f : f32 to i32
  return
}

// -----

func.func @bitcast_to_another_width(%z: complex<f32>) {
  // expected-error @+1 {{casting bitwidths do not match}}
  complex.bitcast %z : complex<f32> to i32
  return
}
