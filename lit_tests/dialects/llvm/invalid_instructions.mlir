// RUN: %errors

llvm.func @f(%f: f32) {
  // expected-error @+1 {{must be signless integer}}
  %0 = llvm.add %f, %f : f32
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{smaller or equal}}
  %0 = llvm.sext %a : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @+1 {{incompatible shape}}
  %0 = llvm.zext %v : vector<4xi32> to vector<2xi64>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{only cast pointers from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{different address spaces}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @+2 {{position out of bounds: 2}}
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%w: vector<[4]xi32>) {
  // expected-error @+1 {{expected a splat operation}}
  %0 = llvm.shufflevector %w, %w [0, 1] : vector<[4]xi32>
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{cannot be used in alloca}}
  %0 = llvm.alloca %a x !llvm.target<"t"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%a: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %a] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot be indexed}}
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{unsupported ordering 'release'}}
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{single LLVM pointer type}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%a: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{expected alignment}}
  llvm.store %a, %p atomic release : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%a: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{floating point type}}
  %0 = llvm.atomicrmw fadd %p, %a monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%a: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{failure ordering cannot be}}
  %0 = llvm.cmpxchg %p, %a, %a acq_rel release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{can be given only}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expected integer type}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{different float semantics}}
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{array type of 3 i8 elements}}
  %0 = llvm.mlir.constant("abc") : !llvm.array<4 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{different number of elements}}
  %0 = llvm.mlir.constant(dense<1> : vector<3xi8>) : vector<4xi8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{is of wrong type}}
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{must match struct size}}
  %0 = llvm.mlir.constant([[1, 2]]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{does not support zero-initializer}}
  %0 = llvm.mlir.zero : !llvm.target<"t">
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{homogeneous struct}}
  %0 = llvm.intr.sincos(%f) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @+1 {{not extracting scalable}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[4]xi32> from vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @+1 {{twice as many elements}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>, %m: vector<4xi1>, %q: vector<2x!llvm.ptr>) {
  // expected-error @+1 {{expected operand #2 type}}
  llvm.intr.masked.scatter %v, %q, %m {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<2x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{does not reference a symbol}}
  llvm.call @nowhere() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> f32
llvm.func @f(%f: f32) {
  // expected-error @+1 {{operand type mismatch for operand 0}}
  %0 = llvm.call @g(%f) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @g(i32) -> f32
llvm.func @f() {
  // expected-error @+1 {{incorrect number of operands (0)}}
  %0 = llvm.call @g() : () -> f32
  llvm.return
}

// -----

llvm.func @g(i32) -> f32
llvm.func @f(%a: i32) {
  // expected-error @+1 {{to produce a value}}
  llvm.call @g(%a) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32, ...)
llvm.func @f(%a: i32) {
  // expected-error @+1 {{missing var_callee_type}}
  llvm.call @g(%a) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32, ...)
llvm.func @f(%a: i32) {
  // expected-error @+1 {{a variadic function type}}
  llvm.call @g(%a) vararg(!llvm.func<void (i32)>) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{expects a pointer as callee}}
  llvm.call %a() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{must start with 'llvm.'}}
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{is not supported}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{function with a personality}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{existing block label}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{should be a llvm.landingpad}}
  llvm.invoke %p() to ^next unwind ^next : !llvm.ptr, () -> ()
^next:
  llvm.return
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f() -> i32 {
  // expected-error @+1 {{expected 1 operand}}
  llvm.return
}

// -----

llvm.func @f(%pairs: vector<2x!llvm.ppc_fp128>) {
  // expected-error @+1 {{must be floating point LLVM type or}}
  %0 = llvm.fneg %pairs : vector<2x!llvm.ppc_fp128>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{integer value too large}}
  %0 = llvm.getelementptr %p[2147483648] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @+1 {{integer value too large}}
  llvm.cond_br %c weights([1, 2147483648]), ^next, ^next
^next:
  llvm.return
}

// -----

llvm.func @f(%list: !llvm.ptr) {
  // expected-error @+1 {{expected non-function type}}
  llvm.intr.vaend %list :
  llvm.return
}
