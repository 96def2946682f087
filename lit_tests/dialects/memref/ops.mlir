// RUN: %roundtrip

#map = affine_map<(d0)[s0] -> (d0 + s0)>
#map1 = affine_map<(d0, d1) -> (d0 * 3 + d1)>
memref.global @external : memref<3xi8>
memref.global "private" @scratch : memref<3xf32, 1> = uninitialized {alignment = 16 : i64}
memref.global "public" constant @table : memref<2xi32> = dense<[7, 9]>

func.func @allocation(%arg0: index) {
  %alloc = memref.alloc(%arg0) {alignment = 32 : i64} : memref<?xf32>
  %alloc_0 = memref.alloc()[%arg0, %arg0] : memref<3xf32, strided<[?], offset: ?>>
  %alloca = memref.alloca(%arg0)[%arg0] : memref<?xf32, #map>
  %0 = memref.realloc %alloc : memref<?xf32> to memref<9xf32>
  %1 = memref.realloc %alloc(%arg0) {alignment = 8 : i64} : memref<?xf32> to memref<?xf32>
  memref.dealloc %alloc : memref<?xf32>
  memref.alloca_scope  {
    %alloca_1 = memref.alloca() : memref<i1>
  }
  %2:2 = memref.alloca_scope  -> (index, index) {
    memref.alloca_scope.return %arg0, %arg0 : index, index
  } {note}
  %3 = memref.get_global @table : memref<2xi32> {note}
  return
}

func.func @access(%arg0: index, %arg1: f32, %arg2: memref<?x3xf32>, %arg3: memref<*xf32>, %arg4: memref<i32>) {
  %0 = memref.load %arg2[%arg0, %arg0] : memref<?x3xf32>
  %1 = memref.load %arg4[] {alignment = 4 : i64, nontemporal = true} : memref<i32>
  memref.store %arg1, %arg2[%arg0, %arg0] {nontemporal = true} : memref<?x3xf32>
  memref.copy %arg2, %arg3 : memref<?x3xf32> to memref<*xf32>
  memref.prefetch %arg2[%arg0, %arg0], read, locality<0>, data : memref<?x3xf32>
  memref.prefetch %arg4[], write, locality<3>, instr : memref<i32>
  memref.dma_start %arg2[%arg0, %arg0], %arg2[%arg0, %arg0], %arg0, %arg4[] : memref<?x3xf32>, memref<?x3xf32>, memref<i32>
  memref.dma_start %arg4[], %arg4[], %arg0, %arg2[%arg0, %arg0], %arg0, %arg0 : memref<i32>, memref<i32>, memref<?x3xf32>
  memref.dma_wait %arg4[], %arg0 : memref<i32>
  %2 = memref.atomic_rmw maxnumf %arg1, %arg2[%arg0, %arg0] : (f32, memref<?x3xf32>) -> f32
  %3 = memref.atomic_rmw xori %1, %arg4[] : (i32, memref<i32>) -> i32
  %4 = memref.atomic_rmw assign %1, %arg4[] : (i32, memref<i32>) -> i32
  %5 = memref.generic_atomic_rmw %arg2[%arg0, %arg0] : memref<?x3xf32> {
  ^bb0(%arg5: f32):
    %6 = arith.cmpf olt, %arg5, %arg1 : f32
    %7 = scf.if %6 -> (f32) {
      scf.yield %arg1 : f32
    } else {
      scf.yield %arg5 : f32
    }
    memref.atomic_yield %7 : f32
  } {note}
  return
}

func.func @queries(%arg0: index, %arg1: memref<?x3xf32>, %arg2: memref<5xi8, 2>, %arg3: memref<f32>, %arg4: memref<*xf32>) {
  %dim = memref.dim %arg1, %arg0 : memref<?x3xf32>
  %0 = memref.rank %arg4 : memref<*xf32>
  %intptr = memref.extract_aligned_pointer_as_index %arg4 : memref<*xf32> -> index
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<?x3xf32> -> memref<f32>, index, index, index, index, index
  %base_buffer_0, %offset_1, %sizes_2, %strides_3 = memref.extract_strided_metadata %arg2 : memref<5xi8, 2> -> memref<i8, 2>, index, index, index
  %base_buffer_4, %offset_5 = memref.extract_strided_metadata %arg3 : memref<f32> -> memref<f32>, index {note}
  %assume_align = memref.assume_alignment %arg1, 64 : memref<?x3xf32>
  %1:2 = memref.distinct_objects %arg1, %arg3 : memref<?x3xf32>, memref<f32>
  return
}

func.func @casts(%arg0: index, %arg1: memref<?x3xf32>, %arg2: memref<*xf32>) {
  %cast = memref.cast %arg1 : memref<?x3xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %cast_0 = memref.cast %arg1 : memref<?x3xf32> to memref<?x3xf32, #map1>
  %cast_1 = memref.cast %arg2 : memref<*xf32> to memref<f32>
  %memspacecast = memref.memory_space_cast %arg1 : memref<?x3xf32> to memref<?x3xf32, 3>
  %memspacecast_2 = memref.memory_space_cast %arg2 : memref<*xf32> to memref<*xf32, "shared">
  %reinterpret_cast = memref.reinterpret_cast %arg2 to offset: [%arg0], sizes: [2, %arg0], strides: [%arg0, 1] : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %reinterpret_cast_3 = memref.reinterpret_cast %arg1 to offset: [0], sizes: [], strides: [] : memref<?x3xf32> to memref<f32>
  return
}

func.func @reshapes(%arg0: index, %arg1: memref<?x6xf32>, %arg2: memref<6xf32, strided<[2], offset: 5>>, %arg3: memref<1xi32>) {
  %reshape = memref.reshape %arg1(%arg3) : (memref<?x6xf32>, memref<1xi32>) -> memref<?xf32>
  %expand_shape = memref.expand_shape %arg1 [[0, 1], [2]] output_shape [%arg0, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  %expand_shape_0 = memref.expand_shape %arg2 [[0, 1, 2]] output_shape [2, 3, 1] : memref<6xf32, strided<[2], offset: 5>> into memref<2x3x1xf32, strided<[6, 2, 2], offset: 5>>
  %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %collapse_shape_1 = memref.collapse_shape %expand_shape_0 [[0, 1, 2]] : memref<2x3x1xf32, strided<[6, 2, 2], offset: 5>> into memref<6xf32, strided<[2], offset: 5>>
  return
}

func.func @views(%arg0: index, %arg1: memref<5x6x7xf32>, %arg2: memref<?xi8>) {
  %subview = memref.subview %arg1[1, 0, 2] [2, 3, 4] [2, 1, 1] : memref<5x6x7xf32> to memref<2x3x4xf32, strided<[84, 7, 1], offset: 44>>
  %subview_0 = memref.subview %arg1[%arg0, 0, 0] [1, %arg0, 1] [1, %arg0, 1] : memref<5x6x7xf32> to memref<?xf32, strided<[?], offset: ?>>
  %subview_1 = memref.subview %arg1[0, 0, 0] [1, 1, 7] [1, 1, 1] : memref<5x6x7xf32> to memref<1x7xf32, strided<[42, 1]>>
  %subview_2 = memref.subview %arg1[0, 0, 0] [1, 1, 7] [1, 1, 1] : memref<5x6x7xf32> to memref<1x7xf32>
  %transpose = memref.transpose %arg1 (d0, d1, d2) -> (d2, d0, d1) {note} : memref<5x6x7xf32> to memref<7x5x6xf32, strided<[1, 42, 7]>>
  %transpose_3 = memref.transpose %arg1 (d0, d1, d2) -> (d0, d1, d2) : memref<5x6x7xf32> to memref<5x6x7xf32>
  %view = memref.view %arg2[%arg0][] : memref<?xi8> to memref<4xf64>
  %view_4 = memref.view %arg2[%arg0][%arg0] : memref<?xi8> to memref<4x?xf64>
  return
}
