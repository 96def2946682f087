// RUN: %errors

func.func @f(%x: tensor<?x3xf32>) {
  // expected-error @+1 {{are incompatible with return type(s)}}
  %0 = shape.shape_of %x : tensor<?x3xf32> -> tensor<3xindex>
  return
}

// -----

func.func @f(%x: tensor<?x3xf32>) {
  // expected-error @+1 {{result #0 must be}}
  %0 = shape.shape_of %x : tensor<?x3xf32> -> tensor<2xi64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{are incompatible with return type(s)}}
  %0 = shape.const_shape [4, 5] : tensor<?xindex>
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{must be of type `shape`}}
  %0 = shape.broadcast %s, %s : !shape.shape, !shape.shape -> tensor<?xindex>
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{must be of type `size`}}
  %0 = shape.num_elements %s : !shape.shape -> index
  return
}

// -----

func.func @f(%s: tensor<2xindex>) {
  // expected-error @+1 {{at least 2 input shapes}}
  %0 = shape.cstr_broadcastable %s : tensor<2xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{no operands specified}}
  %0 = "shape.assuming_all"() : () -> !shape.witness
  return
}

// -----

func.func @f(%w: !shape.witness, %n: i8) {
  // expected-error @+1 {{along control flow edge}}
  %0 = shape.assuming %w -> (f32) {
    // expected-note @+1 {{region branch point}}
    shape.assuming_yield %n : i8
  }
  return
}
