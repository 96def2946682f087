// RUN: %errors

// expected-error @+1 {{use of undeclared SSA value name}}
"demo.use"(%a) : (i32) -> ()

// -----

// expected-note @+1 {{prior use here}}
%a = "demo.make"() : () -> i32
// expected-error @+1 {{use of value '%a' expects different type than prior uses: 'i64' vs 'i32'}}
"demo.use"(%a) : (i64) -> ()

// -----

// expected-note @+1 {{previously used here with type 'i64'}}
"demo.use"(%a) : (i64) -> ()
// expected-error @+1 {{definition of SSA value '%a#0' has type 'i32'}}
%a = "demo.make"() : () -> i32

// -----

// expected-note @+1 {{previously defined here}}
%a = "demo.make"() : () -> i32
// expected-error @+1 {{redefinition of SSA value '%a'}}
%a = "demo.make"() : () -> i32

// -----

// expected-note @+1 {{previously referenced here}}
%a = "demo.make"() : () -> i32
// expected-error @+1 {{region entry argument '%a' is already in use}}
func.func @f(%a: i32) { return }

// -----

%a = "demo.make"() : () -> i32
// expected-error @+1 {{reference to invalid result number}}
"demo.use"(%a#1) : (i32) -> ()

// -----

// expected-error @+1 {{cannot name an operation with no results}}
%a = "demo.op"() : () -> ()

// -----

// expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
%a:2 = "demo.op"() : () -> i1

// -----

// expected-error @+1 {{expected named operation to have at least 1 result}}
%a:0 = "demo.op"() : () -> i1

// -----

// expected-error @+1 {{expected '=' after SSA name}}
%a "demo.op"() : () -> i1

// -----

// expected-error @+1 {{expected valid ssa identifier}}
%a, = "demo.op"() : () -> i1

// -----

// expected-error @+1 {{expected operation name in quotes}}
%a = 4

// -----

// expected-error @+1 {{Dialect `demo' not found for custom op 'demo.op'}}
demo.op

// -----

// expected-error @+1 {{custom op 'return' is unknown}}
return

// -----

// expected-error @+1 {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @+1 {{unregistered operation 'func.jump' found in dialect ('func')}}
"func.jump"() : () -> ()

// -----

// expected-error @+1 {{expected '(' to start operand list}}
"demo.op" : () -> ()

// -----

// expected-error @+1 {{expected SSA operand}}
"demo.op"(%a, ) : () -> ()

// -----

// expected-error @+1 {{expected ':' followed by operation type}}
"demo.op"()
"demo.next"() : () -> ()

// -----

// expected-error @+1 {{expected function type}}
"demo.op"() : i32

// -----

// expected-error @+1 {{expected 0 operand types but had 1}}
"demo.op"() : (i32) -> ()

// -----

// expected-error @+1 {{expected DictionaryAttr to set properties}}
"builtin.module"() <1> ({}) : () -> ()

// -----

// expected-error @+1 {{successors in non-terminator}}
"builtin.module"()[^next] ({}) : () -> ()

// -----

"demo.holder"() ({
  // expected-error @+1 {{reference to an undefined block}}
  "demo.jump"()[^gone] : () -> ()
}) : () -> ()

// -----

"demo.holder"() ({
  ^again:
  // expected-error @+1 {{redefinition of block '^again'}}
  ^again:
}) : () -> ()

// -----

"demo.holder"() ({
  // expected-error @+1 {{expected ':' after block name}}
  ^entry
  "demo.op"() : () -> ()
}) : () -> ()

// -----

// expected-error @+1 {{result number not allowed in argument list}}
func.func @f(%a#1: i32) { return }

// -----

func.func @f(%a: i32) {
// expected-error @+1 {{invalid block name in region with named arguments}}
^entry:
  return
}

// -----

// expected-error @+1 {{occurs more than once in the attribute list}}
func.func private @a(i1 {a.b}) attributes {arg_attrs = [{}]}

// -----

// expected-error @+1 {{unexpected character: U+201C left double quotation mark}}
“demo.op”() : () -> ()
