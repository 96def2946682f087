// RELEASE: 16
// OLD: --sparse-compiler=enable-runtime-library=false
// NEW: --sparsifier=enable-runtime-library=false
#CSC = #sparse_tensor.encoding<{
  dimLevelType = ["dense", "compressed"],
  dimOrdering = affine_map<(i, j) -> (j, i)>
}>
!A = tensor<2x3xf64, #CSC>

func.func @main() {
  %c0 = arith.constant 0 : index
  %dense = arith.constant dense<[[0.0, 2.0, 7.0], [3.0, 0.0, 5.0]]> : tensor<2x3xf64>
  %a = sparse_tensor.convert %dense : tensor<2x3xf64> to !A
  %pointers = sparse_tensor.pointers %a {dimension = 1 : index} : !A to memref<?xindex>
  %indices = sparse_tensor.indices %a {dimension = 1 : index} : !A to memref<?xindex>
  %values = sparse_tensor.values %a : !A to memref<?xf64>
  %0 = vector.load %pointers[%c0] : memref<?xindex>, vector<4xindex>
  %1 = vector.load %indices[%c0] : memref<?xindex>, vector<4xindex>
  %2 = vector.load %values[%c0] : memref<?xf64>, vector<4xf64>
  vector.print %0 : vector<4xindex>
  vector.print %1 : vector<4xindex>
  vector.print %2 : vector<4xf64>
  return
}
