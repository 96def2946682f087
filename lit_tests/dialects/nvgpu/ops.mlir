// RUN: %roundtrip

func.func @products(%arg0: memref<64x64xf16, 3>, %arg1: index, %arg2: vector<2x2xf32>, %arg3: vector<2xi16>) -> vector<2x2xf32> {
  %0 = nvgpu.ldmatrix %arg0[%arg1, %arg1] {numTiles = 4 : i32, transpose = false} : memref<64x64xf16, 3> -> vector<4x2xf16>
  %1 = nvgpu.ldmatrix %arg0[%arg1, %arg1] {numTiles = 2 : i32, transpose = true} : memref<64x64xf16, 3> -> vector<2x2xf16>
  %2 = nvgpu.mma.sync(%0, %1, %arg2) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %3 = nvgpu.mma.sp.sync(%0, %0, %2) metadata(%arg3) {mmaShape = [16, 8, 32]} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %4 = nvgpu.mma.sp.sync(%1, %1, %3) metadata(%arg3) {mmaShape = [16, 8, 16], sparsitySelector = 1 : i32} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return %4 : vector<2x2xf32>
}

// -----

func.func @other_elements(%arg0: vector<2x1xf32>, %arg1: vector<1x1xf32>, %arg2: vector<2x2xf32>, %arg3: vector<1x1xf64>, %arg4: vector<1x2xf64>, %arg5: vector<4x4xi8>, %arg6: vector<2x2xi32>, %arg7: vector<2xi16>) {
  %0 = nvgpu.mma.sync(%arg0, %arg1, %arg2) {mmaShape = [16, 8, 4], tf32Enabled} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  %1 = nvgpu.mma.sync(%arg3, %arg3, %arg4) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  %2 = nvgpu.mma.sp.sync(%arg5, %arg5, %arg6) metadata(%arg7) {mmaShape = [16, 8, 64]} : (vector<4x4xi8>, vector<4x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  %3 = nvgpu.rcp %arg2{rounding =  approx, ftz} : vector<2x2xf32>
  return
}

// -----

func.func @copies(%arg0: memref<?x64xf32>, %arg1: memref<2x8x64xf32, #gpu.address_space<workgroup>>, %arg2: index) {
  %0 = nvgpu.device_async_copy %arg0[%arg2, %arg2], %arg1[%arg2, %arg2, %arg2], 4 {bypassL1} : memref<?x64xf32> to memref<2x8x64xf32, #gpu.address_space<workgroup>>
  %1 = nvgpu.device_async_copy %arg0[%arg2, %arg2], %arg1[%arg2, %arg2, %arg2], 2, %arg2 : memref<?x64xf32> to memref<2x8x64xf32, #gpu.address_space<workgroup>>
  %2 = nvgpu.device_async_create_group %0, %1
  nvgpu.device_async_wait %2 {numGroups = 1 : i32}
  return
}

// -----

func.func @barriers(%arg0: index, %arg1: i1) {
  %0 = nvgpu.mbarrier.create -> <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  nvgpu.mbarrier.init %0[%arg0], %arg0, predicate = %arg1 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  %1 = nvgpu.mbarrier.get %0[%arg0] : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2> -> i32
  %2 = nvgpu.mbarrier.arrive %0[%arg0] : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2> -> !nvgpu.mbarrier.token
  %3 = nvgpu.mbarrier.arrive.nocomplete %0[%arg0], %arg0 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2> -> !nvgpu.mbarrier.token
  nvgpu.mbarrier.arrive.expect_tx %0[%arg0], %arg0 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  %4 = nvgpu.mbarrier.test.wait %0[%arg0], %2 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>, !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %0[%arg0], %arg1, %arg0 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  return
}

// -----

func.func @tensor_maps(%arg0: memref<*xf16>, %arg1: memref<64x64xf16, 3>, %arg2: !nvgpu.mbarrier.group<memorySpace = 3 : i64>, %arg3: index, %arg4: i1, %arg5: i16) {
  %0 = nvgpu.tma.create.descriptor %arg0 box[%arg3, %arg3] : memref<*xf16> -> <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>
  nvgpu.tma.fence.descriptor %0 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>
  nvgpu.tma.prefetch.descriptor %0, predicate = %arg4 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>
  nvgpu.tma.async.load %0[%arg3, %arg3], %arg2[%arg3] to %arg1 multicast_mask = %arg5, predicate = %arg4 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>, <memorySpace = 3 : i64> -> memref<64x64xf16, 3>
  nvgpu.tma.async.store %arg1 to %0[%arg3, %arg3] : memref<64x64xf16, 3> -> <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>
  return
}

func.func @warpgroups(%arg0: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none>, %arg1: memref<64x64xf16, 3>, %arg2: memref<64x64xf32, 3>) {
  %0 = nvgpu.warpgroup.generate.descriptor %arg1, %arg0 : memref<64x64xf16, 3>, <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = zero, interleave = none> -> <tensor = memref<64x64xf16, 3>>
  %1 = nvgpu.warpgroup.mma.init.accumulator -> <fragmented = vector<64x64xf32>>
  %2 = nvgpu.warpgroup.mma %0, %0, %1 {transposeB, waitGroup = 0 : i64} : <tensor = memref<64x64xf16, 3>>, <tensor = memref<64x64xf16, 3>>, <fragmented = vector<64x64xf32>> -> <fragmented = vector<64x64xf32>>
  nvgpu.warpgroup.mma.store %2, %arg2 : <fragmented = vector<64x64xf32>> to memref<64x64xf32, 3>
  return
}
