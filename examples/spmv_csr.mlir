// Sparse matrix times dense vector, with the matrix in compressed sparse row form.
//
// The kernel reads as if the matrix were dense. Only its type says otherwise, and from that
// `mlir-opt --sparsifier` derives loops that visit just the stored entries.

// Every row is there, and holds only the columns that have an entry.
#CSR = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed),
  posWidth = 32,
  crdWidth = 32
}>

#spmv = {
  doc = "y(i) += A(i, j) * x(j)",
  indexing_maps = [
    affine_map<(i, j) -> (i, j)>,  // A
    affine_map<(i, j) -> (j)>,     // x
    affine_map<(i, j) -> (i)>      // y
  ],
  iterator_types = ["parallel", "reduction"]
}

func.func @spmv(%A: tensor<?x?xf64, #CSR>, %x: tensor<?xf64>, %y: tensor<?xf64>) -> tensor<?xf64> {
  %result = linalg.generic #spmv
      ins(%A, %x : tensor<?x?xf64, #CSR>, tensor<?xf64>)
      outs(%y : tensor<?xf64>) {
  ^entry(%a_ij: f64, %x_j: f64, %y_i: f64):
    %product = arith.mulf %a_ij, %x_j : f64
    %sum = arith.addf %y_i, %product : f64
    linalg.yield %sum : f64
  } -> tensor<?xf64>
  return %result : tensor<?xf64>
}
