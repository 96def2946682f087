// RUN: %roundtrip

#map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>
#map1 = affine_map<() -> (7)>
#map2 = affine_map<(d0) -> (d0, 8)>
#map3 = affine_map<()[s0] -> (s0, 0)>
#map4 = affine_map<(d0) -> (d0 + 1)>
#map5 = affine_map<(d0)[s0] -> (d0 + 8, s0)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
#set1 = affine_set<(d0) : (d0 == 0)>

func.func @arithmetic(%arg0: index, %arg1: index) {
  %0 = affine.apply #map(%arg0)[%arg1]
  %1 = affine.apply #map1() {note}
  %2 = affine.min #map2(%arg0)
  %3 = affine.max #map3()[%arg1]
  %4:3 = affine.delinearize_index %arg0 into (4, %arg1) : index, index, index
  %5 = affine.linearize_index [%4#0, %4#1] by (%arg1, 4) : index
  %6 = affine.linearize_index disjoint [%4#1, %4#2] by (%arg1) {note} : index
  return
}

func.func @loops(%arg0: index, %arg1: f32, %arg2: i32) {
  affine.for %arg3 = -2 to %arg0 step 3 {
    affine.for %arg4 = #map4(%arg3) to min #map5(%arg3)[%arg0] {
    } {note}
  }
  %0:2 = affine.for %arg3 = max #map3()[%arg0] to 9 iter_args(%arg4 = %arg1, %arg5 = %arg2) -> (f32, i32) {
    affine.yield %arg4, %arg5 : f32, i32
  }
  return
}

func.func @conditions(%arg0: index, %arg1: index, %arg2: f32) {
  affine.if #set(%arg0)[%arg1] {
  } {note}
  %0 = affine.if #set1(%arg0) -> f32 {
    affine.yield %arg2 : f32
  } else {
    affine.yield %arg2 : f32
  }
  return
}

func.func @parallel_loops(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: si32, %arg5: ui32) {
  affine.parallel (%arg6, %arg7) = (0, max(%arg0, %arg1 - 2)) to (min(symbol(%arg2), %arg0 + 8), %arg0 + %arg1) step (1, 4) {
  } {note}
  %0:3 = affine.parallel (%arg6) = (0) to (symbol(%arg2)) reduce ("addf", "maxs", "minu") -> (f32, si32, ui32) {
    affine.yield %arg3, %arg4, %arg5 : f32, si32, ui32
  }
  affine.parallel () = () to () {
  }
  return
}

func.func @accesses(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: memref<f32>, %arg4: index) {
  %0 = affine.load %arg0[%arg1 + symbol(%arg2), %arg1 floordiv 2] : memref<?x?xf32>
  affine.store %0, %arg3[] {note} : memref<f32>
  %1 = affine.vector_load %arg0[0, %arg1] : memref<?x?xf32>, vector<4xf32>
  affine.vector_store %1, %arg0[%arg1 mod 3, -%arg4] : memref<?x?xf32>, vector<4xf32>
  affine.prefetch %arg0[%arg1, %arg4 + 1], read, locality<3>, data : memref<?x?xf32>
  affine.prefetch %arg3[], write, locality<0>, instr {note} : memref<f32>
  return
}

func.func @transfers(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: memref<?xf32>, %arg4: memref<1xi32>, %arg5: index) {
  affine.dma_start %arg0[%arg1, symbol(%arg2)], %arg3[%arg1 + 1], %arg4[0], %arg5 : memref<?x?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_start %arg3[%arg1], %arg3[%arg2], %arg4[%arg1], %arg5, %arg1, %arg2 : memref<?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_wait %arg4[%arg1 - 1], %arg5 : memref<1xi32>
  return
}

func.func @symbols_within_a_loop(%arg0: index, %arg1: memref<?x?xf32>) {
  affine.for %arg2 = 0 to 4 {
    %c1 = arith.constant 1 : index
    %0 = arith.muli %arg0, %c1 : index
    %1 = arith.divsi %0, %c1 : index
    %dim = memref.dim %arg1, %arg2 : memref<?x?xf32>
    %alloc = memref.alloc(%arg2, %arg0) : memref<?x?xf32>
    %dim_0 = memref.dim %alloc, %c1 : memref<?x?xf32>
    %subview = memref.subview %arg1[%arg2, 0] [%arg2, %arg0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
    %dim_1 = memref.dim %subview, %c1 : memref<?x?xf32, strided<[?, 1], offset: ?>>
    %alloc_2 = memref.alloc() : memref<2x4xf32>
    %cast = memref.cast %alloc_2 : memref<2x4xf32> to memref<?x?xf32>
    %dim_3 = memref.dim %cast, %c1 : memref<?x?xf32>
    %2 = affine.load %arg1[symbol(%1) + symbol(%dim), symbol(%dim_0) + symbol(%dim_1) + symbol(%dim_3)] : memref<?x?xf32>
  }
  return
}

func.func @dimensions_within_a_loop(%arg0: memref<?xf32>) {
  affine.for %arg1 = 0 to 4 {
    %0 = affine.apply #map4(%arg1)
    %1:2 = affine.delinearize_index %0 into (2) : index, index
    %2 = affine.linearize_index [%1#1, %1#0] by (2) : index
    %3 = affine.load %arg0[%2] : memref<?xf32>
  }
  return
}
