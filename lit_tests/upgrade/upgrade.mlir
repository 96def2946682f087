// RUN: cp %s %t.mlir
// RUN: not irtext upgrade --check %t.mlir
// RUN: irtext upgrade %t.mlir
// RUN: irtext upgrade --check %t.mlir
// RUN: irtext check %t.mlir
// RUN: filecheck %s --input-file %t.mlir --match-full-lines --strict-whitespace

//      CHECK:#ByColumn = #sparse_tensor.encoding<{
// CHECK-NEXT:  map = (row, column) -> (column : dense, row : compressed),
// CHECK-NEXT:  posWidth = 32  // enough for now
// CHECK-NEXT:}>
#ByColumn = #sparse_tensor.encoding<{
  dimLevelType = ["dense", "compressed"],
  dimOrdering = affine_map<(row, column) -> (column, row)>,
  pointerBitWidth = 32  // enough for now
}>

func.func @starts(%matrix: tensor<4x9xf32, #ByColumn>) -> memref<?xi32> {
  //      CHECK:  %starts = sparse_tensor.positions %matrix { level = 1 : index }
  // CHECK-NEXT:      : tensor<4x9xf32, #ByColumn> to memref<?xi32>
  %starts = sparse_tensor.pointers %matrix { dimension = 1 : index }
      : tensor<4x9xf32, #ByColumn> to memref<?xi32>
  return %starts : memref<?xi32>
}
