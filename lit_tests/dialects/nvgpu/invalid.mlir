// RUN: %errors

func.func @sparse_doubles(%u: vector<1x1xf64>, %v: vector<1x1xf64>, %c: vector<1x2xf64>, %meta: vector<2xi16>) {
  // expected-error @+1 {{f64 is not supported for sparse mode}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  return
}

// -----

func.func @wide_integers(%u: vector<2x2xi16>, %v: vector<2x2xi16>, %c: vector<2x2xi32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{expected input data type}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16]} : (vector<2x2xi16>, vector<2x2xi16>, vector<2x2xi32>) -> vector<2x2xi32>
  return
}

// -----

func.func @factors_differ(%u: vector<2x2xf16>, %v: vector<2x2xbf16>, %c: vector<2x2xf32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{matrixA and matrixB have same element type}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<2x2xbf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @third_selector(%u: vector<2x2xf16>, %v: vector<2x2xf16>, %c: vector<2x2xf32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{sparsity selector should be 0 or 1}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16], sparsitySelector = 2 : i32} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @whole_of_a_sparse_matrix(%u: vector<4x2xf16>, %v: vector<2x2xf16>, %c: vector<2x2xf32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{expected 256 warp-wide matrix A elements}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @half_of_b(%u: vector<2x2xf16>, %v: vector<1x2xf16>, %c: vector<2x2xf32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{expected 128 warp-wide matrix B elements}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<1x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @rows_are_no_registers(%u: vector<1x4xf16>, %v: vector<2x2xf16>, %c: vector<2x2xf32>, %meta: vector<2xi16>) {
  // expected-error @+1 {{expected matrix A to be shaped (4 x 2)}}
  %0 = nvgpu.mma.sp.sync(%u, %v, %c) metadata(%meta) {mmaShape = [16, 8, 16]} : (vector<1x4xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @flat_sum(%u: vector<4x2xf16>, %v: vector<2x2xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{matrixC must be 2 dimensional vector}}
  %0 = nvgpu.mma.sync(%u, %v, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @sum_in_one_row(%u: vector<4x2xf16>, %v: vector<2x2xf16>, %c: vector<1x4xf32>) {
  // expected-error @+1 {{expected matrix C to be shaped (2 x 2)}}
  %0 = nvgpu.mma.sync(%u, %v, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<1x4xf32>) -> vector<1x4xf32>
  return
}

// -----

func.func @halves_as_tf32(%u: vector<4x2xf16>, %v: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{only for F32 operands}}
  %0 = nvgpu.mma.sync(%u, %v, %c) {mmaShape = [16, 8, 16], tf32Enabled} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @tiles_from_global_memory(%m: memref<64xf16>, %n: index) {
  // expected-error @+1 {{must have a memory space attribute}}
  %0 = nvgpu.ldmatrix %m[%n] {numTiles = 1 : i32, transpose = false} : memref<64xf16> -> vector<1x2xf16>
  return
}

// -----

func.func @transposed_bytes(%m: memref<64xi8, 3>, %n: index) {
  // expected-error @+1 {{transpose works only at 16b granularity}}
  %0 = nvgpu.ldmatrix %m[%n] {numTiles = 1 : i32, transpose = true} : memref<64xi8, 3> -> vector<1x4xi8>
  return
}

// -----

func.func @half_a_register(%m: memref<64xf16, 3>, %n: index) {
  // expected-error @+1 {{expected vector register shape[1] = 2}}
  %0 = nvgpu.ldmatrix %m[%n] {numTiles = 1 : i32, transpose = false} : memref<64xf16, 3> -> vector<1x1xf16>
  return
}

// -----

func.func @tile_too_many(%m: memref<64xf16, 3>, %n: index) {
  // expected-error @+1 {{shape[0] and numTiles to match}}
  %0 = nvgpu.ldmatrix %m[%n] {numTiles = 2 : i32, transpose = false} : memref<64xf16, 3> -> vector<1x2xf16>
  return
}

// -----

func.func @to_global_memory(%u: memref<8xf32>, %n: index, %v: memref<8xf32>) {
  // expected-error @+1 {{destination memref must have a memory space attribute}}
  %0 = nvgpu.device_async_copy %u[%n], %v[%n], 1 : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @from_every_other(%u: memref<8xf32, strided<[2]>>, %n: index, %v: memref<8xf32, 3>) {
  // expected-error @+1 {{source memref most minor dim must have unit stride}}
  %0 = nvgpu.device_async_copy %u[%n], %v[%n], 1 : memref<8xf32, strided<[2]>> to memref<8xf32, 3>
  return
}

// -----

func.func @index_missing(%u: memref<8x8xf32>, %n: index, %v: memref<8xf32, 3>) {
  // expected-error @+1 {{expected 2 source indices, got 1}}
  %0 = nvgpu.device_async_copy %u[%n], %v[%n], 1 : memref<8x8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @twelve_bytes(%u: memref<8xf32>, %n: index, %v: memref<8xf32, 3>) {
  // expected-error @+1 {{copy elements could be one of 1, 2, 4.}}
  %0 = nvgpu.device_async_copy %u[%n], %v[%n], 3 : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @small_bypass(%u: memref<8xf32>, %n: index, %v: memref<8xf32, 3>) {
  // expected-error @+1 {{set destination element to 4}}
  %0 = nvgpu.device_async_copy %u[%n], %v[%n], 2 {bypassL1} : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @interleaved(%u: memref<*xf32>, %n: index) {
  // expected-error @+1 {{Interleave options are not supported yet}}
  %0 = nvgpu.tma.create.descriptor %u box[%n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = interleave_16b>
  return
}

// -----

func.func @box_too_large(%u: memref<*xf32>, %n: index) {
  // expected-error @+1 {{dimensions between 1 and 256 but it is 512}}
  %0 = nvgpu.tma.create.descriptor %u box[%n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<512xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @row_unlike_the_swizzle(%u: memref<*xf32>, %n: index) {
  // expected-error @+1 {{last dimension of 64 bytes but it is 32 bytes}}
  %0 = nvgpu.tma.create.descriptor %u box[%n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x8xf32, 3>, swizzle = swizzle_64b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @other_box(%u: memref<4xf32, 3>, %m: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %n: index) {
  // expected-error @+1 {{memref and tensor map shapes mismatch}}
  nvgpu.tma.async.store %u to %m[%n] : memref<4xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @short_row(%u: memref<2xf32, 3>, %m: !nvgpu.tensormap.descriptor<tensor = memref<2xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %n: index) {
  // expected-error @+1 {{must be a multiple of 16}}
  nvgpu.tma.async.store %u to %m[%n] : memref<2xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<2xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @coordinate_too_many(%u: memref<8xf32, 3>, %m: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %n: index) {
  // expected-error @+1 {{number of coordinates do not match}}
  nvgpu.tma.async.store %u to %m[%n, %n] : memref<8xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @depths_differ(%u: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %v: !nvgpu.warpgroup.descriptor<tensor = memref<32x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @+1 {{2nd dim matrix-A (16)!= 1st dim matrix-B (32 )}}
  %0 = nvgpu.warpgroup.mma %u, %v, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<32x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @mixed_factors(%u: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %v: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xbf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @+1 {{'f32' += 'f16' * 'bf16', it is not supported}}
  %0 = nvgpu.warpgroup.mma %u, %v, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xbf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @odd_width(%u: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %v: !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>>) {
  // expected-error @+1 {{n is set to 12}}
  %0 = nvgpu.warpgroup.mma %u, %v, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>>
  return
}

// -----

func.func @few_rows() {
  // expected-error @+1 {{does not fit into warp-group level}}
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<32x8xf32>>
  return
}

// -----

func.func @exact_reciprocal(%v: vector<4xf32>) {
  // expected-error @+1 {{non-ftz is not supported yet}}
  %0 = nvgpu.rcp %v {rounding = rn, ftz} : vector<4xf32>
  return
}
