// RUN: %errors

// expected-error @+1 {{symbol declaration cannot have public visibility}}
func.func @f()

// -----

// expected-error @+1 {{expected non-empty function body}}
func.func @f() {}

// -----

// expected-error @+1 {{expected valid '@'-identifier for symbol name}}
func.func f()

// -----

// expected-error @+1 {{expected SSA identifier}}
func.func @f(%a: i32, i32) { return }

// -----

// expected-error @+1 {{expected type instead of SSA identifier}}
func.func @f(i32, %a: i32) { return }

// -----

// expected-error @+1 {{arguments may only have dialect attributes}}
func.func private @f(i32 {plain})

// -----

// expected-error @+1 {{results may only have dialect attributes}}
func.func private @f() -> (i32 {plain})

// -----

// expected-error @+1 {{expects argument attribute array to have the same number of elements}}
func.func private @f() attributes {arg_attrs = [{}]}

// -----

// expected-error @+1 {{entry block must have 1 arguments to match function signature}}
func.func @f(i32) { return }

// -----

// expected-error @+1 {{type of entry block argument #0('i64') must match}}
func.func @f(i32) {
^entry(%a: i64):
  return
}

// -----

func.func @f() -> i32 {
// expected-error @+1 {{has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%a: i64) -> i32 {
// expected-error @+1 {{type of return operand 0 ('i64') doesn't match function result type ('i32')}}
  return %a : i64
}

// -----

func.func @f() {
  // expected-error @+1 {{'gone' does not reference a valid function}}
  call @gone() : () -> ()
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  // expected-error @+1 {{incorrect number of operands for callee}}
  %r = call @g() : () -> i32
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  %a = "demo.make"() : () -> i64
  // expected-error @+1 {{operand type mismatch: expected operand type 'i32'}}
  %r = call @g(%a) : (i64) -> i32
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  %a = "demo.make"() : () -> i32
  // expected-error @+1 {{incorrect number of results for callee}}
  call @g(%a) : (i32) -> ()
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  %a = "demo.make"() : () -> i32
  // expected-note @+3 {{op result types: 'i1'}}
  // expected-note @+2 {{function result types: 'i32'}}
  // expected-error @+1 {{result type mismatch at index 0}}
  %r = call @g(%a) : (i32) -> i1
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  %a = "demo.make"() : () -> i32
  // expected-error @+1 {{number of operands and types do not match}}
  %r = call @g(%a) : () -> i32
  return
}

// -----

// An op that nobody knows might be a symbol table, so the search stops at it.
func.func private @g()
"demo.holder"() ({
  // expected-error @+1 {{does not reference a valid function}}
  func.call @g() : () -> ()
}) : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{reference to undefined function 'gone'}}
  %f = constant @gone : () -> ()
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  // expected-error @+1 {{reference to function with mismatched type}}
  %f = constant @g : () -> ()
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f() {
  %f = constant @g : (i32) -> i32
  // expected-error @+1 {{the type of 'callee_operands' follows from 'callee'}}
  %r = "func.call_indirect"(%f) : ((i32) -> i32) -> i32
  return
}

// -----

// Of several calls to a missing function, mlir-opt reports the one in the last function.
func.func @first() {
  call @gone() : () -> ()
  return
}
func.func @last() {
  // expected-error @+1 {{does not reference a valid function}}
  call @gone() : () -> ()
  return
}

// -----

// expected-error @+1 {{'sym_visibility' is an inferred attribute}}
func.func @f() attributes {sym_visibility = "private"}
