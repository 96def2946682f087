// RUN: %errors

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @assemble_dynamic(%ints: !ints, %reals: !reals) {
  // expected-error @+1 {{the sparse-tensor must have static shape}}
  %0 = sparse_tensor.assemble (%ints, %ints), %reals : (!ints, !ints), !reals to tensor<?xf32, #vec>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @assemble_flat_coo(%ints: !ints, %reals: !reals) {
  // expected-error @+1 {{trailing COO level-ranks don't match}}
  %0 = sparse_tensor.assemble (%ints, %ints), %reals : (!ints, !ints), !reals to !coo
  return
}

// -----

#soa = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton(soa)) }>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @assemble_too_few(%ints: !ints, %reals: !reals) {
  // expected-error @+1 {{inconsistent number of fields}}
  %0 = sparse_tensor.assemble (%ints, %ints), %reals : (!ints, !ints), !reals to tensor<6x9xf32, #soa>
  return
}

// -----

#narrow = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), crdWidth = 8 }>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @assemble_too_wide(%ints: !ints, %reals: !reals) {
  // expected-error @+1 {{element-types don't match}}
  %0 = sparse_tensor.assemble (%ints, %ints), %reals : (!ints, !ints), !reals to tensor<6x9xf32, #narrow>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @disassemble_other_values(%vec: !vec, %ints: !ints, %reals: !reals) {
  // expected-error @+1 {{output values and return value type mismatch}}
  %0:6 = sparse_tensor.disassemble %vec : !vec out_lvls(%ints, %ints : !ints, !ints) out_vals(%reals : !reals)
    -> (!ints, !ints), tensor<2xf32>, (index, index), index
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
!ints = tensor<?xindex>
!reals = tensor<?xf32>
func.func @disassemble_other_levels(%vec: !vec, %ints: !ints, %reals: !reals) {
  // expected-error @+1 {{output levels and return levels type mismatch}}
  %0:6 = sparse_tensor.disassemble %vec : !vec out_lvls(%ints, %ints : !ints, !ints) out_vals(%reals : !reals)
    -> (!ints, tensor<2xindex>), !reals, (index, index), index
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @positions_level(%csr: !csr) {
  // expected-error @+1 {{requested level is out of bounds}}
  %0 = sparse_tensor.positions %csr {level = -1 : index} : !csr to memref<?xindex>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @positions_width(%csr: !csr) {
  // expected-error @+1 {{unexpected type for positions}}
  %0 = sparse_tensor.positions %csr {level = 1 : index} : !csr to memref<?xi64>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @coordinates_width(%csr: !csr) {
  // expected-error @+1 {{unexpected type for coordinates}}
  %0 = sparse_tensor.coordinates %csr {level = 1 : index} : !csr to memref<?xi8>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
func.func @coordinates_stride(%coo: !coo) {
  // expected-error @+1 {{inferred type(s) 'memref<?xindex, strided<[?], offset: ?>>' are incompatible}}
  %0 = sparse_tensor.coordinates %coo {level = 0 : index} : !coo to memref<?xindex>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @coordinates_buffer_of_csr(%csr: !csr) {
  // expected-error @+1 {{expected sparse tensor with a COO region}}
  %0 = sparse_tensor.coordinates_buffer %csr : !csr to memref<?xindex>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @values_element(%csr: !csr) {
  // expected-error @+1 {{unexpected mismatch in element types}}
  %0 = sparse_tensor.values %csr : !csr to memref<?xf16>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
!reals = tensor<?xf32>
func.func @convert_rank(%reals: !reals) {
  // expected-error @+1 {{unexpected conversion mismatch in rank}}
  %0 = sparse_tensor.convert %reals : !reals to !csr
  return
}

// -----

#slice = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(1, 3, 2)>) -> (i : compressed) }>
!reals = tensor<?xf32>
func.func @convert_to_slice(%reals: !reals) {
  // expected-error @+1 {{cannot convert to a sparse tensor slice}}
  %0 = sparse_tensor.convert %reals : !reals to tensor<?xf32, #slice>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
!reals = tensor<?xf32>
func.func @convert_size(%reals: !reals) {
  // expected-error @+1 {{unexpected conversion mismatch in dimension 0}}
  %0 = sparse_tensor.convert %reals : !reals to !vec
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!csr = tensor<6x9xf32, #csr>
!vec = tensor<7xf32, #vec>
func.func @reinterpret_rank(%csr: !csr) {
  // expected-error @+1 {{Level rank mismatch}}
  %0 = sparse_tensor.reinterpret_map %csr : !csr to !vec
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!csr = tensor<6x9xf32, #csr>
!coo = tensor<6x9xf32, #coo>
func.func @reinterpret_levels(%csr: !csr) {
  // expected-error @+1 {{Level type mismatch}}
  %0 = sparse_tensor.reinterpret_map %csr : !csr to !coo
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#narrow = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), crdWidth = 8 }>
!csr = tensor<6x9xf32, #csr>
func.func @reinterpret_width(%csr: !csr) {
  // expected-error @+1 {{Crd/Pos width mismatch}}
  %0 = sparse_tensor.reinterpret_map %csr : !csr to tensor<6x9xf32, #narrow>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @reinterpret_element(%csr: !csr) {
  // expected-error @+1 {{Element type mismatch}}
  %0 = sparse_tensor.reinterpret_map %csr : !csr to tensor<6x9xi32, #csr>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @reinterpret_size(%csr: !csr) {
  // expected-error @+1 {{Level size mismatch}}
  %0 = sparse_tensor.reinterpret_map %csr : !csr to tensor<6x9xf32, #csc>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!csr = tensor<6x9xf32, #csr>
!coo = tensor<6x9xf32, #coo>
func.func @reorder_csr(%csr: !csr) {
  // expected-error @+1 {{Expected COO sparse tensors only}}
  %0 = sparse_tensor.reorder_coo heap_sort %csr : !csr to !coo
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
#cooT = #sparse_tensor.encoding<{ map = (i, j) -> (j : compressed(nonunique), i : singleton) }>
!coo = tensor<6x9xf32, #coo>
func.func @reorder_transposes(%coo: !coo) {
  // expected-error @+1 {{Unmatched dim2lvl map}}
  %0 = sparse_tensor.reorder_coo heap_sort %coo : !coo to tensor<6x9xf32, #cooT>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
func.func @reorder_element(%coo: !coo) {
  // expected-error @+1 {{Unmatched storage format}}
  %0 = sparse_tensor.reorder_coo heap_sort %coo : !coo to tensor<6x9xf16, #coo>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
func.func @reorder_algorithm(%coo: !coo) {
  // expected-error @+1 {{to be one of: hybrid_quick_sort}}
  %0 = sparse_tensor.reorder_coo bubble_sort %coo : !coo to !coo
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @concatenate_one(%vec: !vec) {
  // expected-error @+1 {{Need at least two tensors}}
  %0 = sparse_tensor.concatenate %vec {dimension = 0 : index} : !vec to !vec
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
!reals = tensor<?xf32>
func.func @concatenate_dimension(%vec: !vec) {
  // expected-error @+1 {{out of bounds for dimension-rank (1 >= 1)}}
  %0 = sparse_tensor.concatenate %vec, %vec {dimension = 1 : index} : !vec, !vec to !reals
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
!reals = tensor<?xf32>
func.func @concatenate_dynamic(%vec: !vec, %reals: !reals) {
  // expected-error @+1 {{Input tensor $1 has dynamic shape}}
  %0 = sparse_tensor.concatenate %vec, %reals {dimension = 0 : index} : !vec, !reals to !reals
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!csr = tensor<6x9xf32, #csr>
!vec = tensor<7xf32, #vec>
!reals = tensor<?xf32>
func.func @concatenate_rank(%csr: !csr, %vec: !vec) {
  // expected-error @+1 {{Input tensor $1 has a different rank (rank=2)}}
  %0 = sparse_tensor.concatenate %vec, %csr {dimension = 0 : index} : !vec, !csr to !reals
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @concatenate_sum(%vec: !vec) {
  // expected-error @+1 {{should be the sum of all}}
  %0 = sparse_tensor.concatenate %vec, %vec {dimension = 0 : index} : !vec, !vec to !vec
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @concatenate_other_sizes(%csr: !csr, %dense: tensor<2x3xf32>) {
  // expected-error @+1 {{should be equal}}
  %0 = sparse_tensor.concatenate %csr, %dense {dimension = 0 : index} : !csr, tensor<2x3xf32> to tensor<8x?xf32>
  return
}

// -----

#slice = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(1, 3, 2)>) -> (i : compressed) }>
func.func @slice_dimension(%slice: tensor<3xf32, #slice>) {
  // expected-error @+1 {{requested dimension out of bound}}
  %0 = sparse_tensor.slice.stride %slice at 1 : tensor<3xf32, #slice>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @lvl_index(%csr: !csr) {
  %c2 = arith.constant 2 : index
  // expected-error @+1 {{Level index exceeds the rank}}
  %0 = sparse_tensor.lvl %csr, %c2 : !csr
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @translate_rank(%i: index) {
  // expected-error @+1 {{Coordinate rank mismatch with encoding}}
  %0 = sparse_tensor.crd_translate dim_to_lvl [%i, %i] as #csr : index
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @values_have_no_level(%spec: !spec) {
  // expected-error @+1 {{redundant level argument}}
  %0 = sparse_tensor.storage_specifier.get %spec val_mem_sz at 0 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @stride_without_slice(%spec: !spec) {
  // expected-error @+1 {{requested slice data on non-slice tensor}}
  %0 = sparse_tensor.storage_specifier.get %spec dim_stride at 0 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @size_without_level(%spec: !spec, %i: index) {
  // expected-error @+1 {{missing level argument}}
  %0 = sparse_tensor.storage_specifier.set %spec lvl_sz with %i : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @size_of_absent_level(%spec: !spec) {
  // expected-error @+1 {{requested level is out of bounds}}
  %0 = sparse_tensor.storage_specifier.get %spec lvl_sz at 2 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @positions_of_singleton(%spec: !spec) {
  // expected-error @+1 {{requested position memory size on a singleton level}}
  %0 = sparse_tensor.storage_specifier.get %spec pos_mem_sz at 1 : !spec
  return
}

// -----

func.func @push_back_element(%i: index, %x: f32, %keys: memref<8xindex>) {
  // expected-error @+1 {{value type matches element type of inBuffer}}
  %0:2 = sparse_tensor.push_back %i, %keys, %x : index, memref<8xindex>, f32
  return
}

// -----

func.func @push_back_nothing(%i: index, %keys: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{n must be not less than 1}}
  %0:2 = sparse_tensor.push_back %i, %keys, %i, %c0 : index, memref<8xindex>, index, index
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @compress_coordinates(%csr: !csr, %i: index, %keys: memref<8xindex>, %data: memref<3xf32>, %flags: memref<?xi1>) {
  // expected-error @+1 {{incorrect number of coordinates}}
  %0 = sparse_tensor.compress %data, %flags, %keys, %i into %csr[]
    : memref<3xf32>, memref<?xi1>, memref<8xindex>, !csr
  return
}

// -----

func.func @sort_without_keys(%i: index, %keys: memref<8xindex>) {
  // expected-error @+1 {{Expected rank(perm_map) > 1, got 0}}
  sparse_tensor.sort heap_sort %i, %keys {perm_map = affine_map<() -> ()>} : memref<8xindex>
  return
}

// -----

func.func @sort_drops_a_key(%i: index, %keys: memref<8xindex>) {
  // expected-error @+1 {{Expected a permutation map, got (d0, d1) -> (d1)}}
  sparse_tensor.sort heap_sort %i, %keys {perm_map = affine_map<(i, j) -> (j)>} : memref<8xindex>
  return
}

// -----

func.func @sort_short_keys(%keys: memref<8xindex>) {
  %c5 = arith.constant 5 : index
  // expected-error @+1 {{got 8 < 10}}
  sparse_tensor.sort heap_sort %c5, %keys {perm_map = affine_map<(i) -> (i)>, ny = 1 : index} : memref<8xindex>
  return
}

// -----

func.func @sort_short_data(%keys: memref<8xindex>, %data: memref<3xf32>) {
  %c5 = arith.constant 5 : index
  // expected-error @+1 {{Expected dimension(y) >= n got 3 < 5}}
  sparse_tensor.sort heap_sort %c5, %keys jointly %data {perm_map = affine_map<(i) -> (i)>}
    : memref<8xindex> jointly memref<3xf32>
  return
}

// -----

func.func @overlap_arguments(%x: f32) {
  // expected-error @+1 {{overlap region must have exactly 2 arguments}}
  %0 = sparse_tensor.binary %x, %x : f32, f32 to f32 overlap = { sparse_tensor.yield %x : f32 } left = {} right = {}
  return
}

// -----

func.func @left_identity(%x: f32, %n: i8) {
  // expected-error @+1 {{left=identity requires first argument}}
  %0 = sparse_tensor.binary %n, %x : i8, f32 to f32 overlap = {} left = identity right = {}
  return
}

// -----

func.func @right_identity(%x: f32, %n: i8) {
  // expected-error @+1 {{right=identity requires second argument}}
  %0 = sparse_tensor.binary %x, %n : f32, i8 to f32 overlap = {} left = {} right = identity
  return
}

// -----

func.func @present_argument(%x: f32) {
  // expected-error @+1 {{present region argument 1 type mismatch}}
  %0 = sparse_tensor.unary %x : f32 to f32 present = { ^bb0(%a: i8): sparse_tensor.yield %x : f32 } absent = {}
  return
}

// -----

func.func @absent_argument(%x: f32) {
  // expected-error @+1 {{absent region cannot yield linalg argument}}
  %0 = sparse_tensor.unary %x : f32 to f32 present = {} absent = { sparse_tensor.yield %x : f32 }
  return
}

// -----

func.func @absent_computed(%x: f32) {
  %y = arith.negf %x : f32
  // expected-error @+1 {{absent region cannot yield locally computed value}}
  %0 = sparse_tensor.unary %x : f32 to f32 present = {} absent = { sparse_tensor.yield %y : f32 }
  return
}

// -----

func.func @reduce_terminator(%x: f32) {
  // expected-error @+1 {{reduce region must end with sparse_tensor.yield}}
  %0 = sparse_tensor.reduce %x, %x, %x : f32 { ^bb0(%a: f32, %b: f32): func.return }
  return
}

// -----

func.func @select_yield(%x: f32) {
  // expected-error @+1 {{select region yield type mismatch}}
  %0 = sparse_tensor.select %x : f32 { ^bb0(%a: f32): sparse_tensor.yield %a : f32 }
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!csr = tensor<6x9xf32, #csr>
func.func @foreach_order(%csr: !csr) {
  // expected-error @+1 {{Level traverse order does not match}}
  sparse_tensor.foreach in %csr {order = affine_map<(i) -> (i)>} : !csr do {}
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_arguments(%vec: !vec) {
  // expected-error @+1 {{Unmatched number of arguments in the block}}
  sparse_tensor.foreach in %vec : !vec do { ^bb0(%v: f32): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_result_count(%vec: !vec) {
  // expected-error @+1 {{Mismatch in number of init arguments and results}}
  %0 = sparse_tensor.foreach in %vec : !vec -> f32 do { ^bb0(%j: index, %v: f32): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_result_type(%vec: !vec, %n: i8) {
  // expected-error @+1 {{Mismatch in types of init arguments and results}}
  %0 = sparse_tensor.foreach in %vec init(%n) : !vec, i8 -> f32 do { ^bb0(%j: index, %v: f32, %s: i8): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_yield(%vec: !vec, %n: i8) {
  // expected-error @+1 {{Mismatch in types of yield values and results}}
  %0 = sparse_tensor.foreach in %vec init(%n) : !vec, i8 -> i8 do { ^bb0(%j: index, %v: f32, %s: i8): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_coordinate(%vec: !vec) {
  // expected-error @+1 {{Expecting Index type for argument at index 0}}
  sparse_tensor.foreach in %vec : !vec do { ^bb0(%j: i64, %v: f32): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!vec = tensor<7xf32, #vec>
func.func @foreach_value(%vec: !vec) {
  // expected-error @+1 {{expected:f32, got: f64}}
  sparse_tensor.foreach in %vec : !vec do { ^bb0(%j: index, %v: f64): }
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @empty_range(%coo: !coo) {
  // expected-error @+1 {{expect larger level upper bound than lower bound}}
  %0 = sparse_tensor.extract_iteration_space %coo lvls = 1 to 1 : !coo -> !rows
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @empty_generic_range(%coo: !coo) {
  // expected-error @+1 {{expected smaller level low than level high}}
  %0 = "sparse_tensor.extract_iteration_space"(%coo) <{loLvl = 0 : index, hiLvl = 0 : index}> : (!coo) -> !rows
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!cols = !sparse_tensor.iter_space<#coo, lvls = 1>
func.func @missing_parent(%coo: !coo) {
  // expected-error @+1 {{parent iterator should be specified iff}}
  %0 = sparse_tensor.extract_iteration_space %coo lvls = 1 : !coo -> !cols
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!cols = !sparse_tensor.iter_space<#coo, lvls = 1>
func.func @foreign_parent(%coo: !coo, %cell: !sparse_tensor.iterator<#csr, lvls = 0>) {
  // expected-error @+1 {{mismatch in parent iterator encoding}}
  %0 = sparse_tensor.extract_iteration_space %coo at %cell lvls = 1
    : !coo, !sparse_tensor.iterator<#csr, lvls = 0> -> !cols
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @skipped_level(%coo: !coo, %row: !row) {
  // expected-error @+1 {{from a consecutive level}}
  %0 = sparse_tensor.extract_iteration_space %coo at %row lvls = 2
    : !coo, !row -> !sparse_tensor.iter_space<#coo, lvls = 2>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @other_levels(%coo: !coo) {
  // expected-error @+1 {{are incompatible with return type(s)}}
  %0 = sparse_tensor.extract_iteration_space %coo lvls = 0 to 2 : !coo -> !rows
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!csr = tensor<6x9xf32, #csr>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @value_of_another_tensor(%csr: !csr, %row: !row) {
  // expected-error @+1 {{mismatch in tensor encoding and iterator encoding}}
  %0 = sparse_tensor.extract_value %csr at %row : !csr, !row
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @value_of_a_row(%coo: !coo, %row: !row) {
  // expected-error @+1 {{must use last-level iterator}}
  %0 = sparse_tensor.extract_value %coo at %row : !coo, !row
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @two_iterators(%rows: !rows) {
  // expected-error @+1 {{mismatch in number of sparse iterators and sparse spaces}}
  sparse_tensor.iterate %a, %b in %rows : !rows {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @two_space_types(%rows: !rows) {
  // expected-error @+1 {{iteration space operands and iteration space types}}
  sparse_tensor.iterate %a in %rows : !rows, !rows {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @two_spaces(%rows: !rows) {
  // expected-error @+1 {{expected only one iterator/iteration space}}
  sparse_tensor.iterate %a, %b in %rows, %rows : !rows, !rows {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!coo = tensor<6x9xf32, #coo>
func.func @not_a_space(%coo: !coo) {
  // expected-error @+1 {{expected sparse_tensor.iter_space type}}
  sparse_tensor.iterate %a in %coo : !coo {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @two_results(%rows: !rows, %x: f32) {
  // expected-error @+1 {{mismatch in number of iteration arguments and return values}}
  %0:2 = sparse_tensor.iterate %a in %rows iter_args(%s = %x) : !rows -> (f32, f32) {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @second_coordinate(%rows: !rows) {
  // expected-error @+1 {{required out-of-bound coordinates}}
  sparse_tensor.iterate %a in %rows at(_, %j) : !rows {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @nothing_yielded(%rows: !rows, %x: f32) {
  // expected-error @+1 {{different number of region iter_args and yielded values: 1 != 0}}
  %0 = sparse_tensor.iterate %a in %rows iter_args(%s = %x) : !rows -> f32 {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @other_type_yielded(%rows: !rows, %x: f32, %n: i8) {
  // expected-error @+1 {{0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i8'}}
  %0 = sparse_tensor.iterate %a in %rows iter_args(%s = %x) : !rows -> f32 { sparse_tensor.yield %n : i8 }
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
!row = !sparse_tensor.iterator<#coo, lvls = 0>
func.func @result_without_init(%rows: !rows) {
  // expected-error @+1 {{mismatch in number of loop-carried values and defined values}}
  %0 = "sparse_tensor.iterate"(%rows) <{crdUsedLvls = 0}> ({ ^bb0(%a: !row): "sparse_tensor.yield"() : () -> () }) : (!rows) -> f32
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @not_an_iterator(%rows: !rows) {
  // expected-error @+1 {{mismatch in iterator and iteration space type}}
  "sparse_tensor.iterate"(%rows) <{crdUsedLvls = 0}> ({ ^bb0(%a: index): "sparse_tensor.yield"() : () -> () }) : (!rows) -> ()
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @long_case(%rows: !rows) {
  // expected-error @+1 {{parsed more value than expected}}
  sparse_tensor.coiterate (%rows) : (!rows) case %a, %b {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @repeated_case(%rows: !rows) {
  // expected-error @+1 {{contains duplicated cases}}
  sparse_tensor.coiterate (%rows, %rows) : (!rows, !rows) case %a, _ {} case %b {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @case_yields_nothing(%rows: !rows, %x: f32) {
  // expected-error @+1 {{number mismatch between iter args and results on 0th region}}
  %0 = sparse_tensor.coiterate (%rows) iter_args(%s = %x) : (!rows) -> f32 case %a {}
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @case_yields_another_type(%rows: !rows, %x: f32, %n: i8) {
  // expected-error @+1 {{types mismatch between 0th yield value and defined value on 0th region}}
  %0 = sparse_tensor.coiterate (%rows) iter_args(%s = %x) : (!rows) -> f32 case %a { sparse_tensor.yield %n : i8 }
  return
}

// -----

func.func @convert_unranked(%any: tensor<*xf32>) {
  %0 = sparse_tensor.convert %any
    // expected-error @+1 {{invalid kind of type specified}}
    : tensor<*xf32> to tensor<4xf32>
  return
}
