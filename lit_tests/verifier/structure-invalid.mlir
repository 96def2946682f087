// RUN: %errors

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "demo.use"(%a) : (i32) -> ()
  // expected-note @+1 {{operand defined here (op in the same block)}}
  %a = "demo.make"() : () -> i32
  return
}

// -----

func.func @f() {
  "demo.branch"()[^left, ^join] : () -> ()
  ^left:
  // expected-note @+1 {{op in the same region}}
  %a = "demo.make"() : () -> i32
  "demo.jump"()[^join] : () -> ()
  ^join:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "demo.use"(%a) : (i32) -> ()
  return
}

// -----

func.func @f() {
  "demo.holder"() ({
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "demo.use"(%a) : (i32) -> ()
  }) : () -> ()
  // expected-note @+1 {{op in a parent region}}
  %a = "demo.make"() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "demo.jump"(%a)[^next] : (i32) -> ()
  ^next(%a: i32):
  // expected-note @+1 {{operand defined as a block argument (block #1 in the same region)}}
  return
}

// -----

%a = "demo.make"() : () -> i32
// expected-note @+1 {{required by region isolation constraints}}
func.func @f() {
  // expected-error @+1 {{using value defined outside the region}}
  "demo.use"(%a) : (i32) -> ()
  return
}

// -----

// expected-error @+1 {{empty block: expect at least a terminator}}
func.func @f(%a: i32) {}

// -----

func.func @f() {
  // expected-error @+1 {{block with no terminator}}
  call @f() : () -> ()
}

// -----

func.func @f() {
  // expected-error @+1 {{must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operation with block successors must terminate its parent block}}
  "demo.jump"()[^next] : () -> ()
  return
  ^next:
  return
}

// -----

// expected-error @+1 {{entry block of region may not have predecessors}}
func.func @f() {
  ^entry:
  "demo.jump"()[^entry] : () -> ()
}

// -----

// expected-error @+1 {{expects parent op 'func.func'}}
func.return

// -----

// expected-note @+1 {{see existing symbol definition here}}
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.func @f() {
  // expected-error @+1 {{symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

// expected-error @+1 {{visibility expected to be one of}}
module @m attributes {sym_visibility = "secret"} {}

// -----

// Each function reports its own first fault.
// expected-error @+1 {{empty block}}
func.func @f(%a: i32) {}
// expected-error @+1 {{empty block}}
func.func @g(%a: i32) {}

// -----

// expected-error @+1 {{requires one region}}
"builtin.module"() : () -> ()

// -----

// expected-error @+1 {{requires zero results}}
%m = "builtin.module"() ({^entry:}) : () -> i1

// -----

// expected-error @+1 {{expected 1 or more operands, but found 0}}
"func.call_indirect"() : () -> ()

// -----

// expected-error @+1 {{region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

// expected-error @+1 {{requires attribute 'callee'}}
"func.call"() : () -> ()

// -----

// expected-error @+1 {{attribute 'callee' failed to satisfy constraint: flat symbol reference attribute}}
"func.call"() <{callee = @a::@b}> : () -> ()

// -----

%a = "demo.make"() : () -> i32
// expected-error @+1 {{operand #0 must be function type, but got 'i32'}}
"func.call_indirect"(%a) : (i32) -> ()

// -----

// expected-note @+1 {{see existing symbol definition here}}
"demo.global"() <{sym_name = "twice"}> : () -> ()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
"demo.global"() <{sym_name = "twice"}> : () -> ()
