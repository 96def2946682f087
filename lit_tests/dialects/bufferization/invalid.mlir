// RUN: %errors

func.func @missing_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @size_and_copy(%a: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{dynamic sizes not needed when copying a tensor}}
  bufferization.alloc_tensor(%i) copy(%a) : tensor<?xf32>
  return
}

// -----

func.func @copy_type(%a: tensor<?xf32>) {
  // expected-error @+1 {{the type of 'copy' follows from 'result'}}
  "bufferization.alloc_tensor"(%a) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<?xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @dealloc_conditions(%a: memref<f32>, %p: i1) {
  // expected-error @+1 {{must have the same number of conditions as memrefs}}
  bufferization.dealloc (%a : memref<f32>) if (%p, %p)
  return
}

// -----

func.func @destination_element(%a: tensor<f32>, %b: tensor<i8>) {
  // expected-error @+1 {{all of {source, dest} have same element type}}
  bufferization.materialize_in_destination %a in %b : (tensor<f32>, tensor<i8>) -> tensor<i8>
  return
}

// -----

func.func @vector_destination(%a: tensor<f32>, %b: vector<f32>) {
  // expected-error @+1 {{'dest' must be a tensor or a memref}}
  bufferization.materialize_in_destination %a in %b : (tensor<f32>, vector<f32>) -> ()
  return
}

// -----

func.func @tensor_not_returned(%a: tensor<f32>) {
  // expected-error @+1 {{tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %a in %a : (tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

func.func @other_tensor_returned(%a: tensor<f32>) {
  // expected-error @+1 {{result and 'dest' types must match}}
  bufferization.materialize_in_destination %a in %a : (tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @memref_returned(%a: tensor<f32>, %b: memref<f32>) {
  // expected-error @+1 {{memref 'dest' implies zero results}}
  bufferization.materialize_in_destination %a in writable %b : (tensor<f32>, memref<f32>) -> tensor<f32>
  return
}

// -----

func.func @restricted_tensor(%a: tensor<f32>) {
  // expected-error @+1 {{'restrict' is valid only for memref destinations}}
  bufferization.materialize_in_destination %a in restrict %a : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @not_writable(%a: tensor<f32>, %b: memref<f32>) {
  // expected-error @+1 {{'writable' must be specified if and only if}}
  bufferization.materialize_in_destination %a in %b : (tensor<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @destination_rank(%a: tensor<f32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{rank mismatch between source and destination shape}}
  bufferization.materialize_in_destination %a in %b : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @unranked_destination(%a: tensor<f32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %a in %b : (tensor<f32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @unknown_op_attribute() {
  // expected-error @+1 {{not supported as an op attribute by the bufferization dialect}}
  memref.alloc() {bufferization.writable = true} : memref<f32>
  return
}

// -----

func.func @nothing_to_deallocate() {
  // expected-error @+1 {{only on ops that have an allocation and/or free side effect}}
  tensor.empty() {bufferization.manual_deallocation} : tensor<f32>
  return
}

// -----

// expected-error @+1 {{'bufferization.writable' is expected to be a boolean attribute}}
func.func private @writable_number(tensor<f32> {bufferization.writable = 1})

// -----

// expected-error @+1 {{'bufferization.writable' is invalid on external functions}}
func.func private @writable_external(tensor<f32> {bufferization.writable = true})

// -----

// expected-error @+1 {{'bufferization.access' is expected to be a string attribute}}
func.func private @access_flag(tensor<f32> {bufferization.access})

// -----

// expected-error @+1 {{invalid value for 'bufferization.access'}}
func.func private @access_word(tensor<f32> {bufferization.access = "execute"})

// -----

// expected-error @+1 {{is expected to be a memref layout attribute}}
func.func private @layout(tensor<f32> {bufferization.buffer_layout = [1]})

// -----

// expected-error @+1 {{not supported as a region arg attribute}}
func.func private @unknown(tensor<f32> {bufferization.shared})

// -----

func.func @nothing_to_copy() {
  // expected-error @+1 {{expected SSA operand}}
  bufferization.alloc_tensor() copy() : tensor<f32>
  return
}
