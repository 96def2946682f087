// RUN: %errors

func.func @reduction_rank(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %v2x4 : vector<2x4xf32> into f32
  return
}

// -----

func.func @reduction_kind(%v4: vector<4xf32>) {
  // expected-error @+1 {{unsupported reduction type 'f32' for kind 'and'}}
  %0 = vector.reduction <and>, %v4 : vector<4xf32> into f32
  return
}

// -----

func.func @reduction_element(%v4: vector<4xf32>) {
  // expected-error @+1 {{source operand and result have same element type}}
  %0 = vector.reduction <add>, %v4 : vector<4xf32> into f64
  return
}

// -----

func.func @multi_reduction_shape(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{is incompatible with source type}}
  %0 = vector.multi_reduction <add>, %v2x4, %v4 [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @scan_dimension(%v4: vector<4xf32>, %v0: vector<f32>) {
  // expected-error @+1 {{reduction dimension 1 has to be less than 1}}
  %0:2 = vector.scan <add>, %v4, %v0 {inclusive = true, reduction_dim = 1} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @scan_rank(%v4: vector<4xf32>) {
  // expected-error @+1 {{initial value rank 1 has to be equal to 0}}
  %0:2 = vector.scan <add>, %v4, %v4 {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @scan_shape(%v2x4: vector<2x4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %v2x4, %v2 {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_kind(%v4: vector<4xf32>, %v0: vector<f32>) {
  // expected-error @+1 {{for kind 'minsi'}}
  %0:2 = vector.scan <minsi>, %v4, %v0 {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @contract_without_iterators(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  %0 = vector.contract {} %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_iterator_name(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["window"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_unsigned(%u4: vector<4xui8>, %k: i32) {
  // expected-error @+1 {{only supports signless integer types}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %u4, %u4, %k : vector<4xui8>, vector<4xui8> into i32
  return
}

// -----

func.func @contract_map_count(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected an indexing map for each vector operand}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>],
    iterator_types = ["reduction"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_symbols(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{indexing map 0 to have no symbols}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k)[s] -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_inputs(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{indexing map 0 to have 2 number of inputs}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction", "parallel"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_outputs(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{indexing map 2 to have 0 number of outputs}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>],
    iterator_types = ["reduction"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_skewed(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{indexing map 0 to be a projected permutation}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_nothing_reduced(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{at least one contracting dimension pair}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "parallel"]
  } %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_uneven(%v4: vector<4xf32>, %v2: vector<2xf32>, %x: f32) {
  // expected-error @+1 {{invalid contracting dimension map}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %v4, %v2, %x : vector<4xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_uneven_batch(%v2x4: vector<2x4xf32>, %v3x4: vector<3x4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{invalid batch dimension map}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } %v2x4, %v3x4, %v2 : vector<2x4xf32>, vector<3x4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_scalar_result(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{invalid accumulator/result vector shape}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>],
    iterator_types = ["parallel", "reduction"]
  } %v2x4, %v4, %x : vector<2x4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_idle_loop(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{either a LHS or a RHS dimension}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k, l) -> (i, k)>, affine_map<(i, k, l) -> (k)>, affine_map<(i, k, l) -> (i)>],
    iterator_types = ["parallel", "reduction", "parallel"]
  } %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_result_size(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{expected: 'vector<2xf32>'}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } %v2x4, %v4, %v4 : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @contract_kind(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{unsupported contraction type}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"], kind = #vector.kind<or>
  } %v4, %v4, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @outer_one_operand(%v4: vector<4xf32>) {
  // expected-error @+1 {{expected at least 2 operands}}
  %0 = vector.outerproduct %v4 : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_scalar_first(%x: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{expected vector type for operand #1}}
  %0 = vector.outerproduct %x, %v4 : f32, vector<4xf32>
  return
}

// -----

func.func @outer_rank(%v4: vector<4xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %v4, %v2x4 : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @outer_result_rank(%v4: vector<4xf32>) {
  // expected-error @+1 {{expected 2-d vector result}}
  %0 = "vector.outerproduct"(%v4, %v4) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @outer_result_size(%v4: vector<4xf32>) {
  // expected-error @+1 {{expected #1 operand dim to match result dim #1}}
  %0 = "vector.outerproduct"(%v4, %v4) : (vector<4xf32>, vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @outer_scalable_rows(%vs4: vector<[4]xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %vs4, %v4 : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_accumulator(%v4: vector<4xf32>, %x: f32, %v2: vector<2xf32>) {
  // expected-error @+1 {{operand #3 of same type as result type}}
  %0 = "vector.outerproduct"(%v4, %x, %v2) : (vector<4xf32>, f32, vector<2xf32>) -> vector<4xf32>
  return
}

// -----

func.func @outer_kind(%v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{unsupported outerproduct type}}
  %0 = vector.outerproduct %v4, %x, %v4 {kind = #vector.kind<or>} : vector<4xf32>, f32
  return
}

// -----

func.func @extract_0d(%v4: vector<4xf32>) {
  // expected-error @+1 {{a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %v4[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @extract_missing_operand(%v4: vector<4xf32>) {
  // expected-error @+1 {{mismatch between dynamic and static positions}}
  %0 = "vector.extract"(%v4) <{static_position = array<i64: -9223372036854775808>}> : (vector<4xf32>) -> f32
  return
}

// -----

func.func @extract_too_deep(%v4: vector<4xf32>) {
  // expected-error @+1 {{rank no greater than vector rank}}
  %0 = vector.extract %v4[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @extract_outside(%v4: vector<4xf32>) {
  // expected-error @+1 {{position attribute #1 to be a non-negative integer}}
  %0 = vector.extract %v4[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @extract_result(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{are incompatible with return type(s)}}
  %0 = vector.extract %v2x4[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

func.func @insert_0d(%v0: vector<f32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{a scalar instead of a 0-d vector as the source operand}}
  %0 = vector.insert %v0, %v4[0] : vector<f32> into vector<4xf32>
  return
}

// -----

func.func @insert_scalar_rank(%x: f32, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{rank to match the dest vector rank}}
  %0 = vector.insert %x, %v2x4[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @insert_vector_rank(%v4: vector<4xf32>) {
  // expected-error @+1 {{rank + source rank to match dest vector rank}}
  %0 = vector.insert %v4, %v4[0] : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @too_few_elements(%x: f32) {
  // expected-error @+1 {{got 1 operands and 2 types}}
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @slice_lists(%v4: vector<4xf32>) {
  // expected-error @+1 {{attributes of same size}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_rank(%v4: vector<4xf32>) {
  // expected-error @+1 {{rank no greater than vector rank}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_offset(%v4: vector<4xf32>) {
  // expected-error @+1 {{offsets dimension 0 to be confined to [0, 4)}}
  %0 = vector.extract_strided_slice %v4 {offsets = [4], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_size(%v4: vector<4xf32>) {
  // expected-error @+1 {{sizes dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_stride(%v4: vector<4xf32>) {
  // expected-error @+1 {{strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_end(%v4: vector<4xf32>) {
  // expected-error @+1 {{sum(offsets, sizes) dimension 0}}
  %0 = vector.extract_strided_slice %v4 {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_result(%v4: vector<4xf32>) {
  // expected-error @+1 {{expected result type to be 'vector<3xf32>'}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [3], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_of_scalable(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{to match the corresponding base size}}
  %0 = vector.extract_strided_slice %vs4 {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @insert_slice_offsets(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{offsets of same size as destination}}
  %0 = vector.insert_strided_slice %v2, %v4 {offsets = [], strides = [1]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_slice_strides(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{strides of same size as source}}
  %0 = vector.insert_strided_slice %v2, %v4 {offsets = [0], strides = []} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_slice_rank(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{source rank to be no greater}}
  %0 = vector.insert_strided_slice %v2x4, %v4 {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_slice_scalable(%vs2: vector<[2]xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{mismatching scalable flags}}
  %0 = vector.insert_strided_slice %vs2, %v4 {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<4xf32>
  return
}

// -----

func.func @scalable_position(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{position is a multiple of the result length}}
  %0 = vector.scalable.extract %vs4[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @broadcast_tensor(%tensor: tensor<?x?xf32>) {
  // expected-error @+1 {{source type is not a vector}}
  %0 = vector.broadcast %tensor : tensor<?x?xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_rank(%v1x4: vector<1x4xf32>) {
  // expected-error @+1 {{source rank higher than destination rank}}
  %0 = vector.broadcast %v1x4 : vector<1x4xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_scalable(%vs1: vector<[1]xf32>) {
  // expected-error @+1 {{dimension mismatch ([1] vs [4])}}
  %0 = vector.broadcast %vs1 : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @shuffle_empty(%v4: vector<4xf32>) {
  // expected-error @+1 {{invalid mask length}}
  %0 = vector.shuffle %v4, %v4 [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @shuffle_rank(%v4: vector<4xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{rank mismatch}}
  %0 = vector.shuffle %v4, %v2x4 [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @shuffle_rows(%v2x2: vector<2x2xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{dimension mismatch}}
  %0 = vector.shuffle %v2x2, %v2x4 [0] : vector<2x2xf32>, vector<2x4xf32>
  return
}

// -----

func.func @shuffle_index(%v4: vector<4xf32>) {
  // expected-error @+1 {{mask index #2 out of range}}
  %0 = vector.shuffle %v4, %v4 [7, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @interleave_width(%v4: vector<4xf32>) {
  // expected-error @+1 {{double the width of the inputs}}
  %0 = vector.interleave %v4, %v4 : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @deinterleave_odd(%v3: vector<3xf32>) {
  // expected-error @+1 {{has an even number of elements}}
  %0:2 = vector.deinterleave %v3 : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @deinterleave_width(%v4: vector<4xf32>) {
  // expected-error @+1 {{is half the width}}
  %0:2 = vector.deinterleave %v4 : vector<4xf32> -> vector<1xf32>
  return
}

// -----

func.func @transpose_rank(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{vector result rank mismatch: 1}}
  %0 = vector.transpose %v2x4, [1, 0] : vector<2x4xf32> to vector<8xf32>
  return
}

// -----

func.func @transpose_length(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{transposition length mismatch: 1}}
  %0 = vector.transpose %v2x4, [0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @transpose_range(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{transposition index out of range: 2}}
  %0 = vector.transpose %v2x4, [0, 2] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @transpose_twice(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{duplicate position index: 0}}
  %0 = vector.transpose %v2x4, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @transpose_size(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 1}}
  %0 = vector.transpose %v2x4, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @shape_cast_element(%v4: vector<4xf32>) {
  // expected-error @+1 {{different source and result element types}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<4xi32>
  return
}

// -----

func.func @shape_cast_count(%v4: vector<4xf32>) {
  // expected-error @+1 {{number of elements at source (4) and result (2)}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @shape_cast_scalable(%v4: vector<4xf32>) {
  // expected-error @+1 {{different number of scalable dims}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @bitcast_rank(%v4: vector<4xf32>) {
  // expected-error @+1 {{have same rank}}
  %0 = vector.bitcast %v4 : vector<4xf32> to vector<1x4xi32>
  return
}

// -----

func.func @bitcast_rows(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 0}}
  %0 = vector.bitcast %v2x4 : vector<2x4xf32> to vector<1x4xi32>
  return
}

// -----

func.func @bitcast_bits(%v4: vector<4xf32>) {
  // expected-error @+1 {{bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v4 : vector<4xf32> to vector<2xi32>
  return
}

// -----

func.func @type_cast_gaps(%gaps: memref<8xf32, strided<[2]>>) {
  // expected-error @+1 {{operand to be a memref with identity layout}}
  %0 = vector.type_cast %gaps : memref<8xf32, strided<[2]>> to memref<vector<8xf32>>
  return
}

// -----

func.func @type_cast_layout(%block: memref<2x4xf32>) {
  // expected-error @+1 {{result to be a memref with identity layout}}
  %0 = vector.type_cast %block : memref<2x4xf32> to memref<2xvector<4xf32>, strided<[2]>>
  return
}

// -----

func.func @type_cast_space(%block: memref<2x4xf32>) {
  // expected-error @+1 {{result in same memory space}}
  %0 = vector.type_cast %block : memref<2x4xf32> to memref<2xvector<4xf32>, 1>
  return
}

// -----

func.func @type_cast_scalar(%block: memref<2x4xf32>) {
  // expected-error @+1 {{same underlying scalar type}}
  %0 = vector.type_cast %block : memref<2x4xf32> to memref<2xvector<4xi32>>
  return
}

// -----

func.func @type_cast_shape(%block: memref<2x4xf32>) {
  // expected-error @+1 {{shapes to be equal}}
  %0 = vector.type_cast %block : memref<2x4xf32> to memref<vector<8xf32>>
  return
}

// -----

func.func @load_gaps(%gaps: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{most minor memref dim must have unit stride}}
  %0 = vector.load %gaps[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @load_rank(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{lower rank than the result vector}}
  %0 = vector.load %line[%i] : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @load_rows(%rows: memref<?x?xvector<4xf32>>, %i: index, %j: index) {
  // expected-error @+1 {{base memref and result vector types should match}}
  %0 = vector.load %rows[%i, %j] : memref<?x?xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @load_indices(%buffer: memref<?x?xf32>, %i: index) {
  // expected-error @+1 {{requires 2 indices}}
  %0 = vector.load %buffer[%i] : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @load_alignment(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{whose value is a power of two}}
  %0 = vector.load %line[%i] {alignment = 12} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @store_element(%w4: vector<4xi32>, %line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{base and valueToStore element type should match}}
  vector.store %w4, %line[%i] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @masked_element(%line: memref<?xf32>, %i: index, %m4: vector<4xi1>, %w4: vector<4xi32>) {
  // expected-error @+1 {{base and result element type should match}}
  %0 = vector.maskedload %line[%i], %m4, %w4 : memref<?xf32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// -----

func.func @masked_pass_thru(%line: memref<?xf32>, %i: index, %m4: vector<4xi1>, %v2: vector<2xf32>) {
  // expected-error @+1 {{pass_thru of same type as result type}}
  %0 = vector.maskedload %line[%i], %m4, %v2 : memref<?xf32>, vector<4xi1>, vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @masked_shape(%line: memref<?xf32>, %i: index, %m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{valueToStore shape to match mask shape}}
  vector.maskedstore %line[%i], %m2, %v4 : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @compressed_length(%line: memref<?xf32>, %i: index, %m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{valueToStore dim to match mask dim}}
  vector.compressstore %line[%i], %m2, %v4 : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @gather_unranked(%unranked: tensor<*xf32>, %i: index, %w4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{requires base to be a memref or ranked tensor type}}
  %0 = vector.gather %unranked[%i][%w4], %m4, %v4 : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @scatter_indices(%line: memref<?xf32>, %i: index, %w2: vector<2xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{valueToStore dim to match indices dim}}
  vector.scatter %line[%i][%w2], %m4, %v4 : memref<?xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @transfer_one_type(%line: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires two types}}
  %0 = vector.transfer_read %line[%i], %x : memref<?xf32>
  return
}

// -----

func.func @transfer_from_vector(%v4: vector<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires memref or ranked tensor type}}
  %0 = vector.transfer_read %v4[%i], %x : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_to_scalar(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{requires vector type}}
  %0 = vector.transfer_read %buffer[%i, %j], %x : memref<?x?xf32>, f32
  return
}

// -----

func.func @transfer_needs_map(%line: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expected a custom permutation_map}}
  %0 = vector.transfer_read %line[%i], %x : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_masked_rows(%rows: memref<?x?xvector<4xf32>>, %i: index, %j: index, %v4: vector<4xf32>, %m2: vector<2xi1>) {
  // expected-error @+1 {{does not support masks with vector element type}}
  %0 = vector.transfer_read %rows[%i, %j], %v4, %m2 : memref<?x?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_masked_rank(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32, %m4: vector<4xi1>) {
  // expected-error @+1 {{expected the same rank for the vector}}
  %0 = vector.transfer_read %buffer[%i, %j], %x, %m4 {permutation_map = affine_map<(i, j) -> (i, j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_old_attribute(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{masked attribute has been removed}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {masked = [true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_unranked(%v4: vector<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires source to be a memref or ranked tensor type}}
  %0 = "vector.transfer_read"(%v4, %i, %x) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
    permutation_map = affine_map<(i) -> (i)>
  }> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @transfer_bits(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{bitwidth of the source element type}}
  %0 = vector.transfer_read %buffer[%i, %j], %x : memref<?x?xf32>, vector<3xui8>
  return
}

// -----

func.func @transfer_row_bits(%rows: memref<?x?xvector<4xf32>>, %i: index, %j: index, %v4: vector<4xf32>) {
  // expected-error @+1 {{bitwidth of the minor 1-D vector of the source}}
  %0 = vector.transfer_read %rows[%i, %j], %v4 : memref<?x?xvector<4xf32>>, vector<2x2xf32>
  return
}

// -----

func.func @transfer_results(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{result dims of the same rank as the vector type}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {permutation_map = affine_map<(i, j) -> (i, j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_symbols(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{requires permutation_map without symbols}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {permutation_map = affine_map<(i, j)[s] -> (j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_inputs(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{input dims of the same rank as the source type}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {permutation_map = affine_map<(i) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_skewed(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{requires a projected permutation_map}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_twice(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{found one dim used more than once}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<?x?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_mask(%line: memref<?xf32>, %i: index, %x: f32, %m2: vector<2xi1>) {
  // expected-error @+1 {{and mask operand type ('vector<2xi1>') don't match}}
  %0 = "vector.transfer_read"(%line, %i, %x, %m2) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>,
    permutation_map = affine_map<(i) -> (i)>
  }> : (memref<?xf32>, index, f32, vector<2xi1>) -> vector<4xf32>
  return
}

// -----

func.func @transfer_bounds(%buffer: memref<?x?xf32>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{vs inBounds of size: 2}}
  %0 = vector.transfer_read %buffer[%i, %j], %x {in_bounds = [true, true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_row_padding(%rows: memref<?x?xvector<4xf32>>, %i: index, %j: index, %x: f32) {
  // expected-error @+1 {{source element type and padding type to match}}
  %0 = "vector.transfer_read"(%rows, %i, %j, %x) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>,
    permutation_map = affine_map<(i, j) -> (j)>
  }> : (memref<?x?xvector<4xf32>>, index, index, f32) -> vector<2x4xf32>
  return
}

// -----

func.func @transfer_complex_padding(%complexes: memref<?xcomplex<f32>>, %i: index, %z: complex<f32>) {
  // expected-error @+1 {{requires valid padding vector elemental type}}
  %0 = vector.transfer_read %complexes[%i], %z : memref<?xcomplex<f32>>, vector<4xf32>
  return
}

// -----

func.func @transfer_padding(%line: memref<?xf32>, %i: index, %d: f64) {
  // expected-error @+1 {{padding and source of the same elemental type}}
  %0 = "vector.transfer_read"(%line, %i, %d) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
    permutation_map = affine_map<(i) -> (i)>
  }> : (memref<?xf32>, index, f64) -> vector<4xf32>
  return
}

// -----

func.func @write_broadcast(%v4: vector<4xf32>, %line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{should not have broadcast dimensions}}
  vector.transfer_write %v4, %line[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @write_without_result(%v4: vector<4xf32>, %tensor: tensor<?x?xf32>, %i: index, %j: index) {
  // expected-error @+1 {{number of tensor results (0)}}
  "vector.transfer_write"(%v4, %tensor, %i, %j) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 0>,
    permutation_map = affine_map<(i, j) -> (j)>
  }> : (vector<4xf32>, tensor<?x?xf32>, index, index) -> ()
  return
}

// -----

func.func @write_result(%v4: vector<4xf32>, %tensor: tensor<?x?xf32>, %i: index, %j: index) {
  // expected-error @+1 {{to match type of corresponding result}}
  %0 = "vector.transfer_write"(%v4, %tensor, %i, %j) <{
    in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 0>,
    permutation_map = affine_map<(i, j) -> (j)>
  }> : (vector<4xf32>, tensor<?x?xf32>, index, index) -> tensor<4xf32>
  return
}

// -----

func.func @mask_0d_length() {
  // expected-error @+1 {{must have length 1 for 0-D vectors}}
  %0 = vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @mask_0d_size() {
  // expected-error @+1 {{must be either 0 or 1}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @mask_sizes() {
  // expected-error @+1 {{size equal vector result rank}}
  %0 = vector.constant_mask [2] : vector<2x4xi1>
  return
}

// -----

func.func @mask_too_long() {
  // expected-error @+1 {{out of bounds}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @mask_partly_scalable() {
  // expected-error @+1 {{'none set' or 'all set'}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @mask_partly_zero() {
  // expected-error @+1 {{all mask dim sizes to be zeros}}
  %0 = vector.constant_mask [0, 2] : vector<2x4xi1>
  return
}

// -----

func.func @create_0d() {
  // expected-error @+1 {{exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask : vector<i1>
  return
}

// -----

func.func @create_sizes(%i: index) {
  // expected-error @+1 {{an operand for each result vector dimension}}
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}

// -----

func.func @passthru_without_result(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{expects a result if passthru operand is provided}}
  vector.mask %m4, %v4 { } : vector<4xi1>
  return
}

// -----

func.func @mask_arguments(%m4: vector<4xi1>) {
  // expected-error @+1 {{should have no arguments}}
  vector.mask %m4 { ^bb0(%a: f32): vector.yield } : vector<4xi1>
  return
}

// -----

func.func @mask_two_ops(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{expects only one operation to mask}}
  vector.mask %m4 {
    vector.reduction <add>, %v4 : vector<4xf32> into f32
    vector.reduction <add>, %v4 : vector<4xf32> into f32
  } : vector<4xi1>
  return
}

// -----

func.func @mask_yield_count(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{to match mask region yielded values}}
  vector.mask %m4 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @mask_unmaskable(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{expects a MaskableOpInterface}}
  %0 = vector.mask %m4 { vector.fma %v4, %v4, %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @mask_drops_result(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{to match maskable operation number of results}}
  vector.mask %m4 {
    vector.reduction <add>, %v4 : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----

func.func @mask_yields_another(%m4: vector<4xi1>, %v4: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{values returned by the terminator}}
  %0 = vector.mask %m4 {
    vector.reduction <add>, %v4 : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_result_type(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{to match maskable operation result type}}
  %0 = vector.mask %m4 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> f64
  return
}

// -----

func.func @mask_shape(%m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{expects a 'vector<4xi1>' mask}}
  %0 = vector.mask %m2 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_passthru(%m4: vector<4xi1>, %x: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{doesn't expect a passthru argument}}
  %0 = vector.mask %m4, %x { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_passthru_type(%m4: vector<4xi1>, %x: f32, %line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{expects passthru type to match result type}}
  %0 = "vector.mask"(%m4, %x) ({
    %1 = vector.transfer_read %line[%i], %x : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, f32) -> vector<4xf32>
  return
}

// -----

func.func @print_string_and_value(%x: f32) {
  // expected-error @+1 {{are not set when printing strings}}
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @mask_without_terminator(%m4: vector<4xi1>) {
  // expected-error @+1 {{expects a terminator within the mask region}}
  "vector.mask"(%m4) ({ %0 = vector.vscale }) : (vector<4xi1>) -> ()
  return
}
