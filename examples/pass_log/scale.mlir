// Scales each row of a matrix by the square of its weight. In this folder, passes.log is made by
//
//   mlir-opt scale.mlir --cse --loop-invariant-code-motion --symbol-dce --lower-affine \
//     --canonicalize --cse --math-uplift-to-fma --sccp --convert-scf-to-cf \
//     --mlir-print-ir-after-all --mlir-print-debuginfo -o /dev/null 2> passes.log

func.func @scale(%m: memref<8x8xf32>, %w: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %weight = affine.load %w[%i] : memref<8xf32>
    affine.for %j = 0 to 8 {
      %bias = arith.constant 0.5 : f32
      %square = arith.mulf %weight, %weight : f32
      %x = affine.load %m[%i, %j] : memref<8x8xf32>
      %scaled = arith.mulf %x, %square fastmath<contract> : f32
      %y = arith.addf %scaled, %bias fastmath<contract> : f32
      affine.store %y, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
