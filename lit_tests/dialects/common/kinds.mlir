// RUN: %errors

// A type of the wrong kind is refused where it stands. Other faults are reported at the op.

func.func @memref(%a: tensor<f32>) {
  memref.load %a[]
    // expected-error @+1 {{invalid kind of type specified}}
    : tensor<f32>
  return
}

// -----

func.func @memref_of_any_rank(%a: tensor<f32>) {
  memref.dealloc %a
    // expected-error @+1 {{invalid kind of type specified}}
    : tensor<f32>
  return
}

// -----

func.func @tensor_of_any_rank(%a: memref<f32>) {
  tensor.rank %a
    // expected-error @+1 {{invalid kind of type specified}}
    : memref<f32>
  return
}

// -----

func.func @ranked_tensor(%a: tensor<*xf32>) {
  tensor.extract %a[]
    // expected-error @+1 {{invalid kind of type specified}}
    : tensor<*xf32>
  return
}

// -----

func.func @tensor_like(%a: i32) {
  bufferization.to_buffer %a
    // expected-error @+1 {{invalid kind of type specified}}
    : i32 to memref<i32>
  return
}

// -----

func.func @vector(%a: f32) {
  vector.fma %a, %a, %a
    // expected-error @+1 {{invalid kind of type specified}}
    : f32
  return
}

// -----

func.func @complex(%a: f32) {
  complex.re %a
    // expected-error @+1 {{invalid kind of type specified}}
    : f32
  return
}

// -----

func.func @index(%a: index) {
  affine.linearize_index [%a] by (4)
    // expected-error @+1 {{invalid kind of type specified}}
    : i32
  return
}

// -----

func.func @function(%a: i32) {
  func.call_indirect %a()
    // expected-error @+1 {{invalid kind of type specified}}
    : i32
  return
}

// -----

func.func @right_kind_with_wrong_elements(%a: vector<2xi8>) {
  // expected-error @+1 {{must be vector of floating-point values}}
  vector.fma %a, %a, %a
    : vector<2xi8>
  return
}

// -----

func.func @no_kind_for_a_mask(%a: index) {
  // expected-error @+1 {{must be vector of 1-bit}}
  vector.create_mask %a
    : i1
  return
}

// -----

func.func @no_kind_for_memref_dim(%a: index) {
  // expected-error @+1 {{must be unranked.memref}}
  memref.dim %a, %a
    : index
  return
}
