// Sums each row of a CSR matrix by walking its buffers.
#CSR = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed),
  posWidth = 32
}>

func.func @row_sums(%matrix: tensor<8x8xf32, #CSR>, %sums: memref<8xf32>) {
  %first = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %positions = sparse_tensor.positions %matrix {level = 1 : index}
      : tensor<8x8xf32, #CSR> to memref<?xi32>
  %values = sparse_tensor.values %matrix : tensor<8x8xf32, #CSR> to memref<?xf32>
  scf.for %row = %first to %rows step %one {
    %next = arith.addi %row, %one : index
    %start32 = memref.load %positions[%row] : memref<?xi32>
    %end32 = memref.load %positions[%next] : memref<?xi32>
    %start = arith.index_castui %start32 : i32 to index
    %end = arith.index_castui %end32 : i32 to index
    %sum = scf.for %k = %start to %end step %one iter_args(%partial = %zero) -> f32 {
      %value = memref.load %values[%k] : memref<?xf32>
      %more = arith.addf %partial, %value : f32
      scf.yield %more : f32
    }
    memref.store %sum, %sums[%row] : memref<8xf32>
  }
  return
}
