// RUN: %roundtrip

#trait = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], note}

// A trait dictionary is printed in place, and what is not part of it moves to `attrs`.
//      CHECK:    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : memref<4xf32>) attrs =  {note} {
// CHECK-NEXT:    ^bb0(%out: f32):
func.func @trait(%v: memref<4xf32>) {
  linalg.generic #trait outs(%v : memref<4xf32>) {
  ^entry(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// CHECK:    linalg.map { arith.negf } ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
func.func @a_body_of_one_op_is_shortened(%v: memref<4xf32>) {
  linalg.map ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) (%x: f32, %unused: f32) {
    %negated = arith.negf %x : f32
    linalg.yield %negated : f32
  }
  return
}

// CHECK:    linalg.matmul {note} ins(%arg0, %arg0 : memref<4x4xf32>, memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>)
func.func @default_maps_go_and_attributes_move_forward(%m: memref<4x4xf32>) {
  linalg.matmul
      indexing_maps = [
        affine_map<(i, j, k) -> (i, k)>,
        affine_map<(i, j, k) -> (k, j)>,
        affine_map<(i, j, k) -> (i, j)>
      ]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>) {note}
  return
}

// CHECK:    linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<2xf32>) outs(%arg0 : memref<?x?x?xf32>)
func.func @properties_become_attributes(%image: memref<?x?x?xf32>, %window: memref<2xf32>) {
  linalg.pooling_nwc_sum <{strides = dense<2> : tensor<1xi64>}>
      ins(%image, %window : memref<?x?x?xf32>, memref<2xf32>) outs(%image : memref<?x?x?xf32>)
  return
}
