// RUN: %errors

// expected-error @+1 {{expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @+1 {{must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @+1 {{must also be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @+1 {{expected comdat symbol}}
llvm.func @f() comdat(@nowhere)

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{duplicate block tag}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

// expected-error @+1 {{type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @+1 {{valid element type}}
llvm.mlir.global @g() : index

// -----

// expected-error @+1 {{expected zero value}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @+1 {{expected array type}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @+1 {{not a power of 2}}
llvm.mlir.global @g() {alignment = 3} : i32

// -----

// expected-error @+1 {{does not match global type}}
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i64
  llvm.return %0 : i64
}

// -----

llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{ops with side effects}}
  %1 = llvm.load %0 : !llvm.ptr -> i32
  llvm.return %1 : i32
}

// -----

// expected-error @+1 {{linkage not supported in aliases}}
llvm.mlir.alias common @a : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

llvm.func @r() -> !llvm.ptr
// expected-error @+1 {{resolver must be a definition}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.mlir.global @g() : i32
llvm.func @f() {
  // expected-error @+1 {{address space must match}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @+1 {{'extern_weak' linkage not allowed}}
  %0 = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f()
// expected-error @+1 {{does not have a definition}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{same number of elements}}
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = []

// -----

llvm.comdat @c {
  // expected-error @+1 {{only comdat selector symbols}}
  llvm.func @f()
}

// -----

llvm.func @f() {
  // expected-error @+1 {{must appear at the module level}}
  llvm.linker_options ["-lm"]
  llvm.return
}

// -----

// expected-error @+1 {{expected a module flag attribute}}
llvm.module_flags [1]

// -----

llvm.mlir.global @g() : i32 {
  // expected-error @+1 {{block with no terminator}}
  %0 = llvm.mlir.zero : i32
}

// -----

// expected-error @+1 {{empty block}}
llvm.mlir.global @g() : i32 {
^entry:
}

// -----

llvm.mlir.global @outside() : i32
module {
  "user.parallel"() ({
    // expected-error @+1 {{must reference a global}}
    %0 = llvm.mlir.addressof @outside : !llvm.ptr
  }) : () -> ()
}
