// RUN: %roundtrip --no-reference

// mlir-opt prints two results of one op in a subscript list, but cannot read them.
func.func @results_of_one_op(%arg0: memref<?x4xf32>, %arg1: index) {
  %0:2 = affine.delinearize_index %arg1 into (4) : index, index
  %1 = affine.load %arg0[%0#0, %0#1] : memref<?x4xf32>
  return
}

// mlir-opt's custom form drops the attributes of a DMA op.
func.func @dma_attributes(%arg0: memref<1xi32>, %arg1: index) {
  affine.dma_wait %arg0[0], %arg1 {note} : memref<1xi32>
  return
}
