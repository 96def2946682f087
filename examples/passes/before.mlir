// after.mlir is what `mlir-opt --loop-invariant-code-motion --canonicalize` makes of this.
func.func @scale(%data: memref<64xf32>, %gain: f32) {
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 64 {
    %power = arith.mulf %gain, %gain : f32
    %x = affine.load %data[%i] : memref<64xf32>
    %same = arith.mulf %x, %one : f32
    %y = arith.mulf %same, %power : f32
    affine.store %y, %data[%i] : memref<64xf32>
  }
  return
}
