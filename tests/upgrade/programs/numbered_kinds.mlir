// RELEASE: 19
// OLD: --lower-affine --convert-vector-to-scf --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts
memref.global "private" @cell : memref<i32> = dense<12>

func.func @main() {
  %m = memref.get_global @cell : memref<i32>
  %six = arith.constant 6 : i32
  %nine = arith.constant 9 : i32
  %0 = "memref.atomic_rmw"(%six, %m) <{kind = 2 : i64}> : (i32, memref<i32>) -> i32
  %1 = "memref.atomic_rmw"(%nine, %m) <{kind = 11 : i64}> : (i32, memref<i32>) -> i32
  %2 = "memref.atomic_rmw"(%six, %m) <{kind = 7 : i64}> : (i32, memref<i32>) -> i32
  %3 = memref.load %m[] : memref<i32>
  %4:2 = "affine.parallel"() <{
      lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
      upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (3)>,
      reductions = [10, 1], steps = [1]}> ({
  ^bb0(%i: index):
    affine.yield %six, %nine : i32, i32
  }) : () -> (i32, i32)
  vector.print %1 : i32
  vector.print %2 : i32
  vector.print %3 : i32
  vector.print %4#0 : i32
  vector.print %4#1 : i32
  return
}
