// RELEASE: 19
// OLD: --one-shot-bufferize --convert-linalg-to-loops --convert-vector-to-scf --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts
!T = tensor<2x2xf32>

func.func @main() {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3.0 : f32
  %minus_seven = arith.constant -7 : i8
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !T
  %b = arith.constant dense<[[0.5, -1.0], [2.0, 8.0]]> : !T
  %empty = tensor.empty() : !T
  %start = linalg.fill ins(%minus_seven : i8) outs(%empty : !T) -> !T
  %0 = linalg.matmul_transpose_a ins(%a, %b : !T, !T) outs(%start : !T) -> !T
  %1 = linalg.matmul_transpose_b ins(%a, %b : !T, !T) outs(%0 : !T) -> !T
  %2 = linalg.elemwise_binary {fun = #linalg.binary_fn<sub>} ins(%1, %three : !T, f32)
      outs(%empty : !T) -> !T
  %3 = linalg.map ins(%2, %a : !T, !T) outs(%empty : !T) (%x: f32, %y: f32) {
    %quotient = arith.divf %x, %y : f32
    linalg.yield %quotient : f32
  }
  %buffer = bufferization.to_memref %3 : memref<2x2xf32>
  %v = vector.transfer_read %buffer[%c0, %c0], %three : memref<2x2xf32>, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}
