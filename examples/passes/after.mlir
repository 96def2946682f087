module {
  func.func @scale(%arg0: memref<64xf32>, %arg1: f32) {
    %0 = arith.mulf %arg1, %arg1 : f32
    affine.for %arg2 = 0 to 64 {
      %1 = affine.load %arg0[%arg2] : memref<64xf32>
      %2 = arith.mulf %1, %0 : f32
      affine.store %2, %arg0[%arg2] : memref<64xf32>
    }
    return
  }
}
