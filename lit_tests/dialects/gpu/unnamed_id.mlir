// RUN: %roundtrip

// CHECK:    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
// CHECK:      %0 = arith.addi %arg2, %arg4 : index
func.func @two_block_ids(%n: index) {
  gpu.launch blocks(%bx, %by) in (%a = %n, %b = %n, %c = %n) threads(%tx, %ty, %tz) in (%d = %n, %e = %n, %f = %n) {
    %sum = arith.addi %by, %tx : index
    gpu.terminator
  }
  return
}
