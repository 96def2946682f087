// RUN: %errors

func.func @empty_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_size(%i: index, %x: f32) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 1, expected 0}}
  tensor.splat %x[%i] : tensor<3xf32>
  return
}

// -----

func.func @from_elements_count(%x: f32) {
  // expected-error @+1 {{got 1 operands and 3 types}}
  tensor.from_elements %x : tensor<3xf32>
  return
}

// -----

func.func @from_elements_dynamic(%x: f32) {
  // expected-error @+1 {{must be statically shaped tensor}}
  tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @concat_nothing() {
  // expected-error @+1 {{requires at least one input}}
  tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_rank(%a: tensor<3xf32>) {
  // expected-error @+1 {{rank of concatenated inputs must match result rank}}
  tensor.concat dim(0) %a : (tensor<3xf32>) -> tensor<3x1xf32>
  return
}

// -----

func.func @concat_element(%a: tensor<3xf32>) {
  // expected-error @+1 {{inputs and result element type must match}}
  tensor.concat dim(0) %a : (tensor<3xf32>) -> tensor<3xi8>
  return
}

// -----

func.func @concat_dim(%a: tensor<3xf32>) {
  // expected-error @+1 {{concatenation dim must be less than the tensor rank}}
  tensor.concat dim(1) %a : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @concat_other_size(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  // expected-error @+1 {{size mismatch along non-concatenated dimension 1}}
  tensor.concat dim(0) %a, %b : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @concat_sum(%a: tensor<3xf32>) {
  // expected-error @+1 {{does not match inferred shape 'tensor<6xf32>'}}
  tensor.concat dim(0) %a, %a : (tensor<3xf32>, tensor<3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @generate_argument_type() {
  // expected-error @+1 {{all body arguments must be index}}
  tensor.generate {
  ^bb0(%k: f32):
    tensor.yield %k : f32
  } : tensor<3xf32>
  return
}

// -----

func.func @generate_argument_count(%x: f32) {
  // expected-error @+1 {{must have one body argument per input dimension}}
  tensor.generate {
    tensor.yield %x : f32
  } : tensor<3xf32>
  return
}

// -----

func.func @generate_yield(%i: index) {
  // expected-error @+1 {{`yield` operation of the tensor element type}}
  tensor.generate {
    tensor.yield %i : index
  } : tensor<f32>
  return
}

// -----

func.func @pad_lists(%a: tensor<f32>, %x: f32) {
  // expected-error @+1 {{failed to infer expectedType from sourceType}}
  tensor.pad %a low[1] high[] {
    tensor.yield %x : f32
  } : tensor<f32> to tensor<f32>
  return
}

// -----

func.func @pad_size(%a: tensor<3xf32>, %x: f32) {
  // expected-error @+1 {{does not match the inferred type 'tensor<6xf32>'}}
  tensor.pad %a low[1] high[2] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<?xf32>
  return
}

// -----

func.func @pad_argument_count(%a: tensor<3xf32>, %x: f32) {
  // expected-error @+1 {{expected the block to have 1 arguments}}
  tensor.pad %a low[0] high[0] {
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<3xf32>
  return
}

// -----

func.func @pad_argument_type(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected block argument 1 to be an index}}
  tensor.pad %a low[0] high[0] {
  ^bb0(%k: f32):
    tensor.yield %k : f32
  } : tensor<3xf32> to tensor<3xf32>
  return
}

// -----

func.func @pad_yield(%a: tensor<f32>, %i: index) {
  // expected-error @+1 {{expected yield type to match shape element type}}
  tensor.pad %a low[] high[] {
    tensor.yield %i : index
  } : tensor<f32> to tensor<f32>
  return
}

// -----

func.func @extract_indices(%a: tensor<3xf32>) {
  // expected-error @+1 {{incorrect number of indices for extract_element}}
  tensor.extract %a[] : tensor<3xf32>
  return
}

// -----

func.func @insert_indices(%a: tensor<f32>, %i: index, %x: f32) {
  // expected-error @+1 {{incorrect number of indices}}
  tensor.insert %x into %a[%i] : tensor<f32>
  return
}

// -----

func.func @gather_no_dims(%a: tensor<3xf32>, %b: tensor<1xi8>) {
  // expected-error @+1 {{gather_dims must be non-empty}}
  tensor.gather %a[%b] gather_dims([]) : (tensor<3xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @gather_too_many_dims(%a: tensor<3xf32>, %b: tensor<2xi8>) {
  // expected-error @+1 {{gather_dims overflow source rank}}
  tensor.gather %a[%b] gather_dims([0, 1]) : (tensor<3xf32>, tensor<2xi8>) -> tensor<f32>
  return
}

// -----

func.func @gather_coordinates(%a: tensor<3xf32>, %b: tensor<i8>) {
  // expected-error @+1 {{must match the size of last dimension of indices}}
  tensor.gather %a[%b] gather_dims([0]) : (tensor<3xf32>, tensor<i8>) -> tensor<f32>
  return
}

// -----

func.func @gather_negative_dim(%a: tensor<3xf32>, %b: tensor<1xi8>) {
  // expected-error @+1 {{gather_dims value must be non-negative}}
  tensor.gather %a[%b] gather_dims([-1]) : (tensor<3xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @gather_large_dim(%a: tensor<3xf32>, %b: tensor<1xi8>) {
  // expected-error @+1 {{gather_dims value must be smaller than source rank}}
  tensor.gather %a[%b] gather_dims([1]) : (tensor<3xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @gather_order(%a: tensor<3x3xf32>, %b: tensor<2xi8>) {
  // expected-error @+1 {{gather_dims values must be strictly increasing}}
  tensor.gather %a[%b] gather_dims([1, 1]) : (tensor<3x3xf32>, tensor<2xi8>) -> tensor<f32>
  return
}

// -----

func.func @gather_result(%a: tensor<3xf32>, %b: tensor<1xi8>) {
  // expected-error @+1 {{expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>'}}
  tensor.gather %a[%b] gather_dims([0]) : (tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @scatter_not_unique(%a: tensor<1xi8>) {
  // expected-error @+1 {{requires 'unique' attribute to be set}}
  tensor.scatter %a into %a[%a] scatter_dims([0]) : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return
}

// -----

func.func @scatter_source(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  // expected-error @+1 {{source type mismatch}}
  tensor.scatter %a into %a[%b] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @dim_of_scalar(%a: tensor<f32>, %i: index) {
  // expected-error @+1 {{must be non-0-ranked or unranked tensor}}
  tensor.dim %a, %i : tensor<f32>
  return
}

// -----

func.func @cast_size(%a: tensor<3xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  tensor.cast %a : tensor<3xf32> to tensor<4xf32>
  return
}

// -----

func.func @bitcast_width(%a: tensor<3xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  tensor.bitcast %a : tensor<3xf32> to tensor<3xi16>
  return
}

// -----

func.func @reshape_element(%a: tensor<1xi8>) {
  // expected-error @+1 {{element types of source and destination tensor types}}
  tensor.reshape %a(%a) : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xf32>
  return
}

// -----

func.func @reshape_count(%a: tensor<1xi8>) {
  // expected-error @+1 {{should have the same number of elements}}
  tensor.reshape %a(%a) : (tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @reshape_dynamic_length(%a: tensor<?xi8>) {
  // expected-error @+1 {{cannot use shape operand with dynamic length}}
  tensor.reshape %a(%a) : (tensor<?xi8>, tensor<?xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @reshape_length(%a: tensor<2xi8>) {
  // expected-error @+1 {{length of shape operand differs from the result's tensor rank}}
  tensor.reshape %a(%a) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @expand_output_shape(%a: tensor<6xf32>) {
  // expected-error @+1 {{to be equal to the output rank (2) but found 1 inputs}}
  tensor.expand_shape %a [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @expand_spare_operand(%a: tensor<f32>, %i: index) {
  // expected-error @+1 {{has 0 dynamic dims while output_shape has 1 values}}
  "tensor.expand_shape"(%a, %i) <{reassociation = [], static_output_shape = array<i64: 1>}> : (tensor<f32>, index) -> tensor<1xf32>
  return
}

// -----

func.func @expand_to_lower_rank(%a: tensor<1xf32>) {
  // expected-error @+1 {{to have a higher (or same) rank}}
  tensor.expand_shape %a [[0]] output_shape [] : tensor<1xf32> into tensor<f32>
  return
}

// -----

func.func @collapse_empty_group(%a: tensor<1xf32>) {
  // expected-error @+1 {{reassociation indices must not be empty}}
  tensor.collapse_shape %a [[]] : tensor<1xf32> into tensor<1xf32>
  return
}

// -----

func.func @collapse_group_count(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{to equal the number of reassociation maps (2)}}
  tensor.collapse_shape %a [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_missing_dim(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{to have size equal to the expanded rank (2)}}
  tensor.collapse_shape %a [[0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_order(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{map #0 to be valid and contiguous}}
  tensor.collapse_shape %a [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_dynamic(%a: tensor<2x?xf32>) {
  // expected-error @+1 {{expected dimension 0 of collapsed type to be dynamic}}
  tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_product(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{to be static value of 6}}
  tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}

// -----

func.func @collapse_element(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected collapsed type to be 'tensor<6xf32>'}}
  tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xi8>
  return
}

// -----

func.func @slice_spare_operand(%a: tensor<f32>, %i: index) {
  // expected-error @+1 {{expected the number of 'sizes' to match the number of dynamic entries}}
  "tensor.extract_slice"(%a, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : (tensor<f32>, index) -> tensor<f32>
  return
}

// -----

func.func @slice_offset_count(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected mixed offsets rank to match mixed sizes rank (0 vs 1)}}
  tensor.extract_slice %a[] [1] [1] : tensor<3xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_stride_count(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected mixed sizes rank to match mixed strides rank (1 vs 0)}}
  tensor.extract_slice %a[0] [1] [] : tensor<3xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_list_length(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected 1 offset values, got 0}}
  tensor.extract_slice %a[] [] [] : tensor<3xf32> to tensor<f32>
  return
}

// -----

func.func @slice_negative(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected sizes to be non-negative, but got -2}}
  tensor.extract_slice %a[0] [-2] [1] : tensor<3xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_rank(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected rank to be smaller or equal}}
  tensor.extract_slice %a[0] [1] [1] : tensor<3xf32> to tensor<1x1xf32>
  return
}

// -----

func.func @slice_size(%a: tensor<3xf32>, %i: index) {
  // expected-error @+1 {{expected type to be 'tensor<?xf32>' or a rank-reduced version}}
  tensor.extract_slice %a[0] [%i] [1] : tensor<3xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_element(%a: tensor<3xf32>) {
  // expected-error @+1 {{expected element type to be 'f32'}}
  tensor.extract_slice %a[0] [1] [1] : tensor<3xf32> to tensor<1xi8>
  return
}

// -----

func.func @slice_start(%a: tensor<3xf32>, %i: index) {
  // expected-error @+1 {{offset 0 is out-of-bounds: 3 >= 3}}
  tensor.extract_slice %a[3] [%i] [1] : tensor<3xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_end(%a: tensor<3xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 3}}
  tensor.insert_slice %a into %a[0] [3] [2] : tensor<3xf32> into tensor<3xf32>
  return
}

// -----

func.func @parallel_insert_parent(%a: tensor<f32>) {
  // expected-error @+1 {{expected InParallelOpInterface parent}}
  tensor.parallel_insert_slice %a into %a[] [] [] : tensor<f32> into tensor<f32>
  return
}
