// RUN: %errors

// expected-error @+1 {{between 0 and 3}}
"a.b"() {value = #nvvm.target<O = 4>} : () -> ()

// -----

// expected-error @+1 {{The target chip cannot be empty}}
"a.b"() {value = #nvvm.target<chip = "">} : () -> ()

// -----

// expected-error @+1 {{Minimum NVVM target SM version is sm_20}}
gpu.module @m [#nvvm.target<chip = "sm_13">] {}

// -----

gpu.module @m [#nvvm.target<chip = "sm_90">] {
  // expected-error @+1 {{is not supported on sm_90}}
  nvvm.wgmma.fence.aligned
}

// -----

// expected-error @+1 {{'nvvm.kernel' attribute attached to unexpected op}}
func.func private @f() attributes {nvvm.kernel}

// -----

// expected-error @+1 {{integer array with maximum 3 index}}
llvm.func @f() attributes {nvvm.reqntid = array<i32: 1, 1, 1, 1>}

// -----

// expected-error @+1 {{also have attribute 'llvm.byval'}}
llvm.func @f(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}

// -----

func.func @equal_bounds() {
  // expected-error @+1 {{Lower == Upper}}
  %0 = nvvm.read.ptx.sreg.tid.x range <i32, 4, 4> : i32
  return
}

// -----

func.func @flag_not_asked_for(%i: i32, %x: f32) {
  // expected-error @+1 {{attribute must be specified}}
  %0 = nvvm.shfl.sync up %i, %x, %i, %i : f32 -> !llvm.struct<(f32, i1)>
  return
}

// -----

func.func @shuffle_converts(%i: i32, %x: f32) {
  // expected-error @+1 {{expected return type to be of type 'f32'}}
  %0 = nvvm.shfl.sync up %i, %x, %i, %i : f32 -> i32
  return
}

// -----

func.func @sum_of_floats(%x: f32, %i: i32) {
  // expected-error @+1 {{'add' redux kind unsupported with 'f32' type}}
  %0 = nvvm.redux.sync add %x, %i : f32 -> f32
  return
}

// -----

func.func @state_of_a_remote_barrier(%r: !llvm.ptr<7>) {
  // expected-error @+1 {{cannot return any value}}
  %0 = nvvm.mbarrier.arrive %r : !llvm.ptr<7> -> i64
  return
}

// -----

func.func @wide_scope(%s: !llvm.ptr<3>) {
  // expected-error @+1 {{scope must be either CTA or Cluster}}
  nvvm.mbarrier.arrive %s {scope = #nvvm.mem_scope<gpu>} : !llvm.ptr<3>
  return
}

// -----

func.func @state_under_a_predicate(%s: !llvm.ptr<3>, %i: i32, %p: i1) {
  // expected-error @+1 {{return-value is not supported when using predicate}}
  %0 = nvvm.mbarrier.arrive.expect_tx %s, %i, predicate = %p : !llvm.ptr<3>, i32, i1 -> i64
  return
}

// -----

func.func @other_proxy(%a: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{only support tensormap for to_proxy}}
  nvvm.fence.proxy.acquire <cta> %a, %i to_proxy = <async>
  return
}

// -----

func.func @small_uncached_copy(%s: !llvm.ptr<3>, %g: !llvm.ptr<1>) {
  // expected-error @+1 {{only support for 16 bytes copy}}
  nvvm.cp.async.shared.global %s, %g, 4, cache = cg : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @own_memory_for_a_cluster(%s: !llvm.ptr<3>, %a: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{requires address-space 7}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %a, %s, box[%i] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @offsets_of_a_tile(%r: !llvm.ptr<7>, %a: !llvm.ptr, %s: !llvm.ptr<3>, %i: i32, %w: i16) {
  // expected-error @+1 {{im2col offsets expected 0 (provided 1)}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %r, %a, %s, box[%i] im2col[%w] : !llvm.ptr<7>, !llvm.ptr
  return
}

// -----

func.func @no_coordinates(%a: !llvm.ptr, %s: !llvm.ptr<3>) {
  // expected-error @+1 {{between 1 to 5 dimension}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %a, %s, box[] : !llvm.ptr, !llvm.ptr<3>
  return
}

// -----

func.func @fetches_nothing(%a: !llvm.ptr) {
  // expected-error @+1 {{either cache level or tensormap}}
  nvvm.prefetch %a : !llvm.ptr
  return
}

// -----

func.func @eviction_from_l1(%g: !llvm.ptr<1>) {
  // expected-error @+1 {{supported only for cache level L2}}
  nvvm.prefetch level = L1, evict_priority = evict_last, %g : !llvm.ptr<1>
  return
}

// -----

func.func @three_tiles(%s: !llvm.ptr<3>) {
  // expected-error @+1 {{expected num attribute to be 1, 2 or 4 for 8x8 matrix}}
  %0 = nvvm.ldmatrix %s {num = 3 : i32, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @factor_of_f32(%s: !llvm.ptr<3>, %i: i32) {
  // expected-error @+1 {{invalid attribute combination}}
  %0 = nvvm.wmma.load %s, %i {m = 16 : i32, n = 16 : i32, k = 16 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f32>, frag = #nvvm.mma_frag<a>} : (!llvm.ptr<3>) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @half_a_fragment(%s: !llvm.ptr<3>, %i: i32) {
  // expected-error @+1 {{a structure of 8 elements of type 'f32'}}
  %0 = nvvm.wmma.load %s, %i {m = 16 : i32, n = 16 : i32, k = 16 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f32>, frag = #nvvm.mma_frag<c>} : (!llvm.ptr<3>) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @one_register(%s: !llvm.ptr<3>, %i: i32, %x: f32) {
  // expected-error @+1 {{expected 8 data operands}}
  nvvm.wmma.store %s, %i, %x {m = 16 : i32, n = 16 : i32, k = 16 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f32>} : !llvm.ptr<3>, f32
  return
}

// -----

func.func @too_deep(%h: vector<2xf16>, %x: f32) {
  // expected-error @+1 {{unimplemented variant for MMA shape <16, 8, 32>}}
  %0 = nvvm.mma.sync A[%h] B[%h] C[%x, %x, %x, %x] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @columns_by_rows(%h: vector<2xf16>, %x: f32) {
  // expected-error @+1 {{Only m8n8k4 with f16 supports other layouts}}
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%x, %x, %x, %x] {layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @whole_of_a_sparse_matrix(%h: vector<2xf16>, %x: f32, %i: i32) {
  // expected-error @+1 {{Could not match types for the A operands; expected one of 2xvector<2xf16>}}
  %0 = nvvm.mma.sp.sync A[%h, %h, %h, %h] B[%h, %h] C[%x, %x, %x, %x] sparseMetadata[%i] selector[%i] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @sum_changes_type(%h: vector<2xf16>, %i: i32) {
  // expected-error @+1 {{ctype does not match dtype}}
  %0 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%h, %h] sparseMetadata[%i] selector[%i] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @packed_elements_unnamed(%i: i32, %x: f32) {
  // expected-error @+1 {{multiplicandAPtxType is not provided explicitly}}
  %0 = nvvm.mma.sp.sync A[%i, %i] B[%i, %i] C[%x, %x, %x, %x] sparseMetadata[%i] selector[%i] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @overflow_unstated(%i: i32) {
  // expected-error @+1 {{requires intOverflowBehavior attribute}}
  %0 = nvvm.mma.sp.sync A[%i, %i] B[%i, %i] C[%i, %i, %i, %i] sparseMetadata[%i] selector[%i] {multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @few_rows(%l: i64, %c: !llvm.struct<(f32, f32, f32, f32)>) {
  // expected-error @+1 {{shape 'm' must be 64}}
  %0 = nvvm.wgmma.mma_async %l, %l, %c, <m = 32, n = 8, k = 16>, D [<f32>, <one>], A [<f16>, <one>, <row>], B [<f16>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @integer_sum_of_floats(%l: i64, %c: !llvm.struct<(f32, f32, f32, f32)>) {
  // expected-error @+1 {{s32 += f16 * f16, it is not supported}}
  %0 = nvvm.wgmma.mma_async %l, %l, %c, <m = 64, n = 8, k = 16>, D [<s32>, <one>], A [<f16>, <one>, <row>], B [<f16>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @transposed_tf32(%l: i64, %c: !llvm.struct<(f32, f32, f32, f32)>) {
  // expected-error @+1 {{requires transpose}}
  %0 = nvvm.wgmma.mma_async %l, %l, %c, <m = 64, n = 8, k = 8>, D [<f32>, <one>], A [<tf32>, <one>, <col>], B [<tf32>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @few_registers(%l: i64, %c: !llvm.struct<(f32, f32, f32, f32)>) {
  // expected-error @+1 {{results 8, however output struct has 4 elements}}
  %0 = nvvm.wgmma.mma_async %l, %l, %c, <m = 64, n = 16, k = 16>, D [<f32>, <one>], A [<f16>, <one>, <row>], B [<f16>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>
  return
}
