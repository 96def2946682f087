// RUN: %errors

func.func @alloc_sizes(%i: index) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 1, expected 0}}
  memref.alloc(%i) : memref<3xf32>
  return
}

// -----

func.func @alloc_symbols() {
  // expected-error @+1 {{memref symbol count: expected 1, got 0}}
  memref.alloc() : memref<3xf32, strided<[?]>>
  return
}

// -----

func.func @alloc_alignment() {
  // expected-error @+1 {{whose value is a power of two}}
  memref.alloc() {alignment = 12} : memref<3xf32>
  return
}

// -----

// expected-error @+1 {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @realloc_layout(%a: memref<3xf32>) {
  // expected-error @+1 {{unsupported layout for result memref type}}
  memref.realloc %a : memref<3xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @realloc_space(%a: memref<3xf32>) {
  // expected-error @+1 {{different memory spaces specified for source memref type}}
  memref.realloc %a : memref<3xf32> to memref<3xf32, 1>
  return
}

// -----

func.func @realloc_element(%a: memref<3xf32>) {
  // expected-error @+1 {{different element types specified for source memref type}}
  memref.realloc %a : memref<3xf32> to memref<3xi8>
  return
}

// -----

func.func @realloc_missing_size(%a: memref<3xf32>) {
  // expected-error @+1 {{missing dimension operand}}
  memref.realloc %a : memref<3xf32> to memref<?xf32>
  return
}

// -----

func.func @realloc_spare_size(%a: memref<3xf32>, %i: index) {
  // expected-error @+1 {{unnecessary dimension operand}}
  memref.realloc %a(%i) : memref<3xf32> to memref<4xf32>
  return
}

// -----

func.func @scope_arguments() {
  // expected-error @+1 {{region should have no arguments}}
  memref.alloca_scope {
  ^bb0(%k: index):
  }
  return
}

// -----

func.func @scope_results(%i: index) {
  // expected-error @+1 {{along control flow edge from Operation memref.alloca_scope.return to parent}}
  memref.alloca_scope -> f32 {
    // expected-note @+1 {{region branch point}}
    memref.alloca_scope.return %i : index
  }
  return
}

// -----

func.func @load_indices(%a: memref<3xf32>) {
  // expected-error @+1 {{incorrect number of indices for load, expected 1 but got 0}}
  memref.load %a[] : memref<3xf32>
  return
}

// -----

func.func @store_indices(%a: memref<f32>, %i: index, %x: f32) {
  // expected-error @+1 {{store index operand count not equal to memref rank}}
  memref.store %x, %a[%i] : memref<f32>
  return
}

// -----

func.func @copy_element(%a: memref<f32>, %b: memref<i8>) {
  // expected-error @+1 {{requires the same element type for all operands}}
  memref.copy %a, %b : memref<f32> to memref<i8>
  return
}

// -----

func.func @copy_shape(%a: memref<2xi8>, %b: memref<3xi8>) {
  // expected-error @+1 {{requires the same shape for all operands}}
  memref.copy %a, %b : memref<2xi8> to memref<3xi8>
  return
}

// -----

func.func @prefetch_access(%a: memref<f32>) {
  // expected-error @+1 {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %a[], load, locality<1>, data : memref<f32>
  return
}

// -----

func.func @prefetch_cache(%a: memref<f32>) {
  // expected-error @+1 {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %a[], read, locality<1>, code : memref<f32>
  return
}

// -----

func.func @prefetch_locality(%a: memref<f32>) {
  // expected-error @+1 {{whose maximum value is 3}}
  memref.prefetch %a[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @prefetch_indices(%a: memref<3xf32>) {
  // expected-error @+1 {{too few indices}}
  memref.prefetch %a[], read, locality<1>, data : memref<3xf32>
  return
}

// -----

func.func @atomic_indices(%a: memref<3xf32>, %x: f32) {
  // expected-error @+1 {{number of subscripts to be equal to memref rank}}
  memref.atomic_rmw addf %x, %a[] : (f32, memref<3xf32>) -> f32
  return
}

// -----

func.func @atomic_integer_kind(%a: memref<f32>, %x: f32) {
  // expected-error @+1 {{with kind 'maxu' expects an integer type}}
  memref.atomic_rmw maxu %x, %a[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_float_kind(%a: memref<i1>, %p: i1) {
  // expected-error @+1 {{with kind 'mulf' expects a floating-point type}}
  memref.atomic_rmw mulf %p, %a[] : (i1, memref<i1>) -> i1
  return
}

// -----

func.func @atomic_argument_count(%a: memref<f32>, %x: f32) {
  // expected-error @+1 {{expected single number of entry block arguments}}
  memref.generic_atomic_rmw %a[] : memref<f32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_argument_type(%a: memref<f32>, %x: f32) {
  // expected-error @+1 {{expected block argument of the same type}}
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: i8):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_effects(%a: memref<f32>) {
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{should contain only operations with no side effects}}
    %new = memref.load %a[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @atomic_yield(%a: memref<f32>, %i: index) {
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{types mismatch between yield op: 'index' and its parent: 'f32'}}
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @dma_one_stride(%a: memref<i8>, %i: index) {
  // expected-error @+1 {{expected two stride related operands}}
  memref.dma_start %a[], %a[], %i, %a[], %i : memref<i8>, memref<i8>, memref<i8>
  return
}

// -----

func.func @dma_type_count(%a: memref<i8>, %i: index) {
  // expected-error @+1 {{fewer/more types expected}}
  memref.dma_start %a[], %a[], %i, %a[] : memref<i8>
  return
}

// -----

func.func @dma_no_operands() {
  // expected-error @+1 {{expected at least 4 operands}}
  "memref.dma_start"() : () -> ()
  return
}

// -----

func.func @dma_destination(%a: memref<i8>, %i: index, %x: f32) {
  // expected-error @+1 {{expected destination to be of memref type}}
  memref.dma_start %a[], %x[], %i, %a[] : memref<i8>, f32, memref<i8>
  return
}

// -----

func.func @dma_missing_index(%a: memref<i8>, %b: memref<3xi8>, %i: index) {
  // expected-error @+1 {{expected at least 5 operands}}
  memref.dma_start %a[], %a[], %i, %b[] : memref<i8>, memref<i8>, memref<3xi8>
  return
}

// -----

func.func @dma_index_type(%a: memref<3xi8>, %i: index) {
  // expected-error @+1 {{expected source indices to be of index type}}
  memref.dma_start %a[], %a[%i], %i, %a[%i] : memref<3xi8>, memref<3xi8>, memref<3xi8>
  return
}

// -----

func.func @dma_count_type(%a: memref<i8>, %x: f32) {
  // expected-error @+1 {{expected num elements to be of index type}}
  "memref.dma_start"(%a, %a, %x, %a) : (memref<i8>, memref<i8>, f32, memref<i8>) -> ()
  return
}

// -----

func.func @dma_spare_index(%a: memref<i8>, %i: index) {
  // expected-error @+1 {{incorrect number of operands}}
  memref.dma_start %a[], %a[], %i, %a[%i] : memref<i8>, memref<i8>, memref<i8>
  return
}

// -----

func.func @dma_stride_type(%a: memref<i8>, %i: index, %x: f32) {
  // expected-error @+1 {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%a, %a, %i, %a, %i, %x) : (memref<i8>, memref<i8>, index, memref<i8>, index, f32) -> ()
  return
}

// -----

func.func @dma_wait_indices(%a: memref<i8>, %i: index) {
  // expected-error @+1 {{tagMemRef rank, expected 0, but got 1}}
  memref.dma_wait %a[%i], %i : memref<i8>
  return
}

// -----

// expected-error @+1 {{type should be static shaped memref}}
memref.global @dynamic : memref<?xf32>

// -----

// expected-error @+1 {{type should be static shaped memref}}
"memref.global"() <{sym_name = "dynamic", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @+1 {{initial value should be a unit or elements attribute}}
memref.global @list : memref<1xi64> = [1]

// -----

// expected-error @+1 {{initial value should be a unit or elements attribute, but got 1}}
"memref.global"() <{initial_value = 1, sym_name = "number", type = memref<i64>}> : () -> ()

// -----

// expected-error @+1 {{expected to be of type 'i64', but was of type 'i8'}}
"memref.global"() <{initial_value = dense<1> : tensor<i8>, sym_name = "element", type = memref<i64>}> : () -> ()

// -----

// expected-error @+1 {{initial value shape expected to be 2, 3 but was 6}}
"memref.global"() <{initial_value = dense<1> : tensor<6xi8>, sym_name = "shape", type = memref<2x3xi8>}> : () -> ()

// -----

func.func @not_a_global() {
  // expected-error @+1 {{'not_a_global' does not reference a valid global memref}}
  memref.get_global @not_a_global : memref<f32>
  return
}

// -----

memref.global @byte : memref<i8>
// expected-error @+1 {{does not match type 'memref<i8>' of the global memref @byte}}
%0 = memref.get_global @byte : memref<f32>

// -----

func.func @metadata_not_strided(%a: memref<3xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @+1 {{must be strided memref}}
  memref.extract_strided_metadata %a : memref<3xf32, affine_map<(i) -> (i mod 2)>> -> memref<f32>, index, index, index
  return
}

// -----

func.func @assumed_alignment(%a: memref<f32>) {
  // expected-error @+1 {{alignment must be power of 2}}
  memref.assume_alignment %a, 6 : memref<f32>
  return
}

// -----

func.func @no_objects() {
  // expected-error @+1 {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @cast_stride(%a: memref<1xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  memref.cast %a : memref<1xf32> to memref<1xf32, strided<[2]>>
  return
}

// -----

func.func @cast_unranked(%a: memref<*xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  memref.cast %a : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @space_cast_shape(%a: memref<3xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  memref.memory_space_cast %a : memref<3xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @reinterpret_size(%a: memref<f32>, %i: index) {
  // expected-error @+1 {{with size = dynamic instead of 3 in dim = 0}}
  memref.reinterpret_cast %a to offset: [0], sizes: [%i], strides: [1] : memref<f32> to memref<3xf32>
  return
}

// -----

func.func @reinterpret_offset(%a: memref<f32>) {
  // expected-error @+1 {{with offset = 2 instead of 0}}
  memref.reinterpret_cast %a to offset: [2], sizes: [3], strides: [1] : memref<f32> to memref<3xf32>
  return
}

// -----

func.func @reinterpret_stride(%a: memref<f32>) {
  // expected-error @+1 {{with stride = 2 instead of 1 in dim = 0}}
  memref.reinterpret_cast %a to offset: [0], sizes: [3], strides: [2] : memref<f32> to memref<3xf32>
  return
}

// -----

func.func @reshape_layout(%a: memref<1xi8>) {
  // expected-error @+1 {{result memref type should have identity affine map}}
  memref.reshape %a(%a) : (memref<1xi8>, memref<1xi8>) -> memref<1xi8, strided<[2]>>
  return
}

// -----

func.func @expand_rank(%a: memref<1xf32>) {
  // expected-error @+1 {{This is not an expansion (1 > 0)}}
  memref.expand_shape %a [] output_shape [] : memref<1xf32> into memref<f32>
  return
}

// -----

func.func @expand_layout(%a: memref<6xf32, strided<[2]>>) {
  // expected-error @+1 {{expected expanded type to be 'memref<2x3xf32, strided<[6, 2]>>'}}
  memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @expand_output_shape(%a: memref<6xf32>) {
  // expected-error @+1 {{invalid output shape provided at pos 0}}
  memref.expand_shape %a [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @collapse_rank(%a: memref<f32>) {
  // expected-error @+1 {{This is not a collapse (0 < 1)}}
  memref.collapse_shape %a [] : memref<f32> into memref<1xf32>
  return
}

// -----

func.func @collapse_group_count(%a: memref<3xf32>) {
  // expected-error @+1 {{invalid number of reassociation groups: found 0, expected 1}}
  memref.collapse_shape %a [] : memref<3xf32> into memref<3xf32>
  return
}

// -----

func.func @collapse_order(%a: memref<2x3xf32>) {
  // expected-error @+1 {{reassociation indices must be contiguous}}
  memref.collapse_shape %a [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @collapse_bounds(%a: memref<3xf32>) {
  // expected-error @+1 {{reassociation index 1 is out of bounds}}
  memref.collapse_shape %a [[0, 1]] : memref<3xf32> into memref<3xf32>
  return
}

// -----

func.func @collapse_dynamic(%a: memref<2x3xf32>) {
  // expected-error @+1 {{must be dynamic if and only if reassociation group is dynamic}}
  memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<?xf32>
  return
}

// -----

func.func @collapse_product(%a: memref<2x3xf32>) {
  // expected-error @+1 {{collapsed dim size (5) must equal reassociation group size (6)}}
  memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<5xf32>
  return
}

// -----

func.func @collapse_to_scalar(%a: memref<3xf32>) {
  // expected-error @+1 {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  memref.collapse_shape %a [] : memref<3xf32> into memref<f32>
  return
}

// -----

func.func @collapse_missing_dim(%a: memref<2x3xf32>) {
  // expected-error @+1 {{expanded rank (2) inconsistent with number of reassociation indices (1)}}
  memref.collapse_shape %a [[0]] : memref<2x3xf32> into memref<2xf32>
  return
}

// -----

func.func @collapse_gaps(%a: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{collapsing non-contiguous dims}}
  memref.collapse_shape %a [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @subview_space(%a: memref<f32>) {
  // expected-error @+1 {{and subview memref type}}
  memref.subview %a[] [] [] : memref<f32> to memref<f32, 1>
  return
}

// -----

func.func @subview_not_strided(%a: memref<3xf32, affine_map<(i) -> (i, 0)>>) {
  // expected-error @+1 {{is not strided}}
  memref.subview %a[0] [1] [1] : memref<3xf32, affine_map<(i) -> (i, 0)>> to memref<1xf32>
  return
}

// -----

func.func @subview_rank(%a: memref<f32>) {
  // expected-error @+1 {{expected result rank to be smaller or equal to the source rank}}
  memref.subview %a[] [] [] : memref<f32> to memref<1xf32>
  return
}

// -----

func.func @subview_sizes(%a: memref<3xf32>) {
  // expected-error @+1 {{(mismatch of result sizes)}}
  memref.subview %a[0] [2] [1] : memref<3xf32> to memref<f32>
  return
}

// -----

func.func @subview_element(%a: memref<f32>) {
  // expected-error @+1 {{expected result element type to be 'f32'}}
  memref.subview %a[] [] [] : memref<f32> to memref<i8>
  return
}

// -----

func.func @subview_offset(%a: memref<3xf32>) {
  // expected-error @+1 {{'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout)}}
  memref.subview %a[1] [2] [1] : memref<3xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_dropped_stride(%a: memref<2x3xf32>) {
  // expected-error @+1 {{(mismatch of result layout)}}
  memref.subview %a[0, 0] [2, 1] [1, 1] : memref<2x3xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_bounds(%a: memref<3xf32>) {
  // expected-error @+1 {{runs out-of-bounds: 3 >= 3}}
  memref.subview %a[0] [4] [1] : memref<3xf32> to memref<4xf32>
  return
}

// -----

func.func @transpose_map(%a: memref<2x2xf32>) {
  // expected-error @+1 {{expected a permutation map}}
  memref.transpose %a (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @transpose_rank(%a: memref<2x2xf32>) {
  // expected-error @+1 {{of same rank as the input}}
  memref.transpose %a (i) -> (i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @transpose_result(%a: memref<2x3xf32>) {
  // expected-error @+1 {{is not equivalent to the canonical transposed input type}}
  memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @view_layout(%a: memref<9xi8>, %i: index) {
  // expected-error @+1 {{unsupported map for result memref type}}
  memref.view %a[%i][] : memref<9xi8> to memref<1xf32, strided<[2]>>
  return
}

// -----

func.func @view_space(%a: memref<9xi8>, %i: index) {
  // expected-error @+1 {{and view memref type}}
  memref.view %a[%i][] : memref<9xi8> to memref<f32, 1>
  return
}

// -----

func.func @view_sizes(%a: memref<9xi8>, %i: index) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  memref.view %a[%i][] : memref<9xi8> to memref<?xf32>
  return
}

// -----

func.func @atomic_terminator(%a: memref<f32>) {
  // expected-note @+2 {{the absence of terminator implies}}
  // expected-error @+1 {{expects regions to end with 'memref.atomic_yield', found 'omp.terminator'}}
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: f32):
    "omp.terminator"() : () -> ()
  }
  return
}
