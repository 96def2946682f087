// RELEASE: 16
// OLD: --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-memref-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts
memref.global "private" @data : memref<6xf32> = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %static = memref.get_global @data : memref<6xf32>
  %flat = memref.cast %static : memref<6xf32> to memref<?xf32>
  %pairs = memref.expand_shape %flat [[0, 1]] : memref<?xf32> into memref<?x2xf32>
  %rows = memref.dim %pairs, %c0 : memref<?x2xf32>
  %r:2 = scf.parallel (%i) = (%c0) to (%rows) step (%c1) init (%one, %one) -> (f32, f32) {
    %left = memref.load %pairs[%i, %c0] : memref<?x2xf32>
    scf.reduce(%left) : f32 {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
    %right = memref.load %pairs[%i, %c1] : memref<?x2xf32>
    scf.reduce(%right) : f32 {
    ^bb0(%a: f32, %b: f32):
      %product = arith.mulf %a, %b : f32
      scf.reduce.return %product : f32
    }
    scf.yield
  }
  vector.print %rows : index
  vector.print %r#0 : f32
  vector.print %r#1 : f32
  return
}
