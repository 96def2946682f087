// RELEASE: 15
// OLD: --convert-vector-to-scf --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-memref-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts
#cycle = affine_map<(i, j, k) -> (j, k, i)>
!cube = memref<2x2x2xi32>
memref.global "private" @cube : !cube = dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %m = memref.get_global @cube : !cube
  %some = arith.constant dense<[[[1, 1], [0, 1]], [[0, 0], [1, 0]]]> : vector<2x2x2xi1>
  %cycled = vector.transfer_read %m[%c0, %c0, %c0], %pad, %some {permutation_map = #cycle}
      : !cube, vector<2x2x2xi32>
  vector.print %cycled : vector<2x2x2xi32>

  %row = arith.constant dense<[[0, 1]]> : vector<1x2xi1>
  %spread = vector.transfer_read %m[%c0, %c0, %c0], %pad, %row
      {permutation_map = affine_map<(i, j, k) -> (k, 0, i)>} : !cube, vector<1x3x2xi32>
  vector.print %spread : vector<1x3x2xi32>

  %new = arith.constant dense<[[[11, 12], [13, 14]], [[15, 16], [17, 18]]]> : vector<2x2x2xi32>
  vector.transfer_write %new, %m[%c0, %c0, %c0], %some {permutation_map = #cycle}
      : vector<2x2x2xi32>, !cube
  %all = vector.transfer_read %m[%c0, %c0, %c0], %pad : !cube, vector<2x2x2xi32>
  vector.print %all : vector<2x2x2xi32>
  return
}
