// RUN: %roundtrip

func.func @bias(%arg0: tensor<?x3xf32>) -> index {
  %0 = shape.const_shape [3] : tensor<1xindex>
  %1 = shape.shape_of %arg0 : tensor<?x3xf32> -> tensor<2xindex>
  %2 = shape.cstr_broadcastable %1, %0 : tensor<2xindex>, tensor<1xindex>
  %3 = shape.assuming %2 -> (tensor<2xindex>) {
    %5 = shape.broadcast %1, %0 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    shape.assuming_yield %5 : tensor<2xindex>
  }
  %4 = shape.num_elements %3 : tensor<2xindex> -> index
  return %4 : index
}

// -----

func.func @with_errors(%arg0: !shape.value_shape, %arg1: memref<*xi8>) -> !shape.size {
  %0 = shape.const_shape  {scalar}[] : !shape.shape
  %1 = shape.shape_of %arg0 : !shape.value_shape -> !shape.shape
  %2 = shape.shape_of %arg1 : memref<*xi8> -> tensor<?xindex>
  %3 = shape.broadcast %0, %1, %2 {error = "no common shape"} : !shape.shape, !shape.shape, tensor<?xindex> -> !shape.shape
  %4 = shape.num_elements %3 : !shape.shape -> !shape.size
  return %4 : !shape.size
}

// -----

func.func @witnesses(%arg0: !shape.witness) {
  %0 = shape.const_witness true
  %1 = shape.assuming_all %arg0, %0
  shape.assuming %1 {
  } {checked}
  return
}
