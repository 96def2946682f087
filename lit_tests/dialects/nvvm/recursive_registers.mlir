// RUN: %errors --no-reference

// mlir-opt crashes on this.
!ring = !llvm.struct<"a", (struct<"b", (struct<"a">)>)>
func.func @registers_in_a_ring(%r: !ring) {
  // expected-error @+1 {{cannot be inferred}}
  %0 = nvvm.mma.sync A[%r] B[%r] C[%r] : (!ring, !ring, !ring) -> !ring
  return
}
