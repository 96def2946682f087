// RELEASE: 15
// OLD:
!Pair = !llvm.struct<(i32, f64)>
llvm.mlir.global internal constant @format("%d %g\0A\00")
llvm.func @printf(!llvm.ptr<i8>, ...) -> i32

llvm.func @main() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %half = llvm.mlir.constant(0.5 : f64) : f64
  %pairs = llvm.alloca %three x !Pair : (i32) -> !llvm.ptr<!Pair>
  %count = llvm.getelementptr %pairs[%two, 0] : (!llvm.ptr<!Pair>, i32) -> !llvm.ptr<i32>
  %weight = llvm.getelementptr %pairs[%two, 1] : (!llvm.ptr<!Pair>, i32) -> !llvm.ptr<f64>
  llvm.store %three, %count : !llvm.ptr<i32>
  llvm.store %half, %weight : !llvm.ptr<f64>
  %before = llvm.atomicrmw add %count, %two monotonic : i32
  %last = llvm.getelementptr %pairs[%two] : (!llvm.ptr<!Pair>, i32) -> !llvm.ptr<!Pair>
  %pair = llvm.load %last : !llvm.ptr<!Pair>
  %first = llvm.extractvalue %pair[0 : index] : !Pair
  %second = llvm.extractvalue %pair[1 : index] : !Pair
  %array = llvm.mlir.addressof @format : !llvm.ptr<array<7 x i8>>
  %format = llvm.getelementptr %array[%zero, %zero]
      : (!llvm.ptr<array<7 x i8>>, i32, i32) -> !llvm.ptr<i8>
  %0 = llvm.call @printf(%format, %first, %second) : (!llvm.ptr<i8>, i32, f64) -> i32
  %1 = llvm.call @printf(%format, %before, %half) : (!llvm.ptr<i8>, i32, f64) -> i32
  llvm.return
}
