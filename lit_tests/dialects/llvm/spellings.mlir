// RUN: %roundtrip

// Types are values, however they are spelled.
//      CHECK:  func.func @same(%arg0: !llvm.struct<(ptr, f16)>) -> !llvm.struct<(ptr, f16)> {
func.func @same(%a: !llvm<struct< (!llvm.ptr<0>,f16) >>) -> !llvm.struct<(ptr, f16)> {
  return %a : !llvm.struct<(ptr,f16)>
}

// -----

// A name means nothing in the next chunk.
//      CHECK:  func.func private @first(!llvm.struct<"row", (i32)>)
func.func private @first(!llvm.struct<"row", (i32)>)

// -----

//      CHECK:  func.func private @second(!llvm.struct<"row", (f64)>)
func.func private @second(!llvm.struct<"row", (f64)>)

// -----

// Within a struct, an alias that leads back to it is cut short.
//      CHECK:  func.func private @cycle(!llvm.struct<"a", (struct<"b", (struct<"a">)>)>)
!b = !llvm.struct<"b", (struct<"a", (struct<"b">)>)>
func.func private @cycle(!llvm.struct<"a", (!b)>)

// -----

//      CHECK:  llvm.mlir.global external @g() {addr_space = 0 : i32} : i32
// CHECK-NEXT:  llvm.func @defaults(%arg0: i32) {
// CHECK-NEXT:    %0 = llvm.alloca %arg0 x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:    %1 = llvm.add %arg0, %arg0 : i32
// CHECK-NEXT:    llvm.call @defaults(%1) : (i32) -> ()
llvm.mlir.global @g() : i32 {}
llvm.func external ccc @defaults(%n: i32) {
  %0 = llvm.alloca %n x i8 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.add %n, %n overflow<none> : i32
  llvm.call ccc none @defaults(%1) [] : (i32) -> ()
  llvm.return
}

// -----

//      CHECK:    %0 = llvm.mul %arg0, %arg0 overflow<nuw> : i8
llvm.func @flags_as_an_attribute(%n: i8) {
  %0 = "llvm.mul"(%n, %n) <{overflowFlags = #llvm.overflow<nuw>}> : (i8, i8) -> i8
  llvm.return
}

// -----

//      CHECK:    %mapped = linalg.map { llvm.add } ins(%arg0, %arg0 : tensor<4xi8>, tensor<4xi8>) outs(%arg0 : tensor<4xi8>)
// CHECK-NEXT:    %mapped_0 = linalg.map { llvm.fneg {fastmathFlags = #llvm.fastmath<none>} } ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>)
func.func @short_bodies(%i: tensor<4xi8>, %f: tensor<4xf32>) {
  %0 = linalg.map { llvm.add } ins(%i, %i : tensor<4xi8>, tensor<4xi8>) outs(%i : tensor<4xi8>)
  %1 = linalg.map { llvm.fneg } ins(%f : tensor<4xf32>) outs(%f : tensor<4xf32>)
  return
}

// -----

//      CHECK:    llvm.invoke @retry() to ^bb1 unwind ^bb2 : () -> ()
llvm.func @retry() attributes {personality = @retry} {
  llvm.invoke @retry() to ^done() unwind ^failed() : () -> ()
^done:
  llvm.return
^failed:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}
