// mlir-opt does not know this dialect, so it accepts any body.
// RUN: %errors --no-reference

// expected-error @+1 {{unknown data type 'flaot32'}}
"test.op"() {value = #irtext.dtype<flaot32>} : () -> ()

// -----

// expected-error @+1 {{int types have 1 to 255 bits, not 256}}
"test.op"() {value = #irtext.dtype<int256>} : () -> ()

// -----

// expected-error @+1 {{a data type has 1 to 32767 lanes, not 32768}}
"test.op"() {value = #irtext.dtype<int32x32768>} : () -> ()

// -----

// expected-error @+1 {{unknown data type 'custom[posit]16'}}
"test.op"() {value = #irtext.dtype<custom[posit]16>} : () -> ()

// -----

// expected-error @+1 {{expected a data type, such as float32x4}}
"test.op"() {value = #irtext.dtype<>} : () -> ()

// -----

// expected-error @+1 {{expected '>' in #irtext.dtype}}
"test.op"() {value = #irtext.dtype<int8, 4>} : () -> ()

// -----

// expected-error @+1 {{expected '<' in #irtext.dtype}}
"test.op"() {value = #irtext.dtype} : () -> ()

// -----

// expected-error @+1 {{unknown attribute `type` in dialect `irtext`}}
"test.op"() {value = #irtext.type<int8>} : () -> ()

// -----

// expected-error @+1 {{expected a string}}
"test.op"() {value = #irtext.expr<n + 1>} : () -> ()

// -----

// expected-error @+1 {{expected '>' in #irtext.expr}}
"test.op"() {value = #irtext.expr<"() -> 1", 2>} : () -> ()

// -----

// expected-error @+1 {{expected '(' and the variables}}
"test.op"() {value = #irtext.expr<"n + 1">} : () -> ()

// -----

// expected-error @+1 {{expected ':' and the variable's type}}
"test.op"() {value = #irtext.expr<"(n) -> n">} : () -> ()

// -----

// expected-error @+1 {{expected ',' or ')' after a variable's type}}
"test.op"() {value = #irtext.expr<"(n: int8 m: int8) -> n">} : () -> ()

// -----

// expected-error @+1 {{expected '->' after the variables}}
"test.op"() {value = #irtext.expr<"(n: int8) n">} : () -> ()

// -----

// expected-error @+1 {{expected a type}}
"test.op"() {value = #irtext.expr<"(n: ) -> n">} : () -> ()

// -----

// expected-error @+1 {{the variable n is declared twice}}
"test.op"() {value = #irtext.expr<"(n: int8, n: int8) -> n">} : () -> ()

// -----

// expected-error @+1 {{let is a keyword}}
"test.op"() {value = #irtext.expr<"(let: int8) -> 1">} : () -> ()

// -----

// expected-error @+1 {{use of undeclared variable n}}
"test.op"() {value = #irtext.expr<"() -> n">} : () -> ()

// -----

// expected-error @+1 {{use of undeclared variable t}}
"test.op"() {value = #irtext.expr<"() -> (let t: int8 = 1 in t) + t">} : () -> ()

// -----

// expected-error @+1 {{expected 'in' after the value of a 'let'}}
"test.op"() {value = #irtext.expr<"() -> let t: int8 = 1 t">} : () -> ()

// -----

// expected-error @+1 {{f is neither a declared function nor a data type}}
"test.op"() {value = #irtext.expr<"() -> f(1)">} : () -> ()

// -----

// expected-error @+1 {{expected an operand}}
"test.op"() {value = #irtext.expr<"(n: int8) -> n +">} : () -> ()

// -----

// expected-error @+1 {{unexpected '//'}}
"test.op"() {value = #irtext.expr<"(n: int8) -> n // 2">} : () -> ()

// -----

// expected-error @+1 {{expected an operator or the end}}
"test.op"() {value = #irtext.expr<"(n: int8) -> 0 < n < 9">} : () -> ()

// -----

// expected-error @+1 {{expected ':' between the branches}}
"test.op"() {value = #irtext.expr<"(n: int8) -> n < 0 ? 1">} : () -> ()

// -----

// expected-error @+1 {{300 does not fit int8}}
"test.op"() {value = #irtext.expr<"(n: int8) -> n + 300">} : () -> ()

// -----

// expected-error @+1 {{int8 and uint64 have no common type}}
"test.op"() {value = #irtext.expr<"(n: int8, u: uint64) -> n + u">} : () -> ()

// -----

// expected-error @+1 {{'&' takes bool or integer operands, not float32}}
"test.op"() {value = #irtext.expr<"(x: float32) -> x & 1">} : () -> ()

// -----

// expected-error @+1 {{a condition must be bool, not int8}}
"test.op"() {value = #irtext.expr<"(n: int8) -> n ? 1 : 2">} : () -> ()

// -----

// expected-error @+1 {{index 4 is out of range for axis 0 of size 4}}
"test.op"() {value = #irtext.expr<"(A: tensor<int8, [4]>) -> A[4]">} : () -> ()

// -----

// expected-error @+1 {{expected a whole number, not 1.5}}
"test.op"() {value = #irtext.expr<"(A: tensor<int8, [1.5]>) -> A">} : () -> ()

// -----

// expected-error @+1 {{a constant lists plain int64 values}}
"test.op"() {value = #irtext.expr<"(n: int8) -> int64(n)">} : () -> ()

// -----

// expected-error @+1 {{expected one int8 value, not 2}}
"test.op"() {value = #irtext.expr<"() -> int8(1, 2)">} : () -> ()

// -----

// expected-error @+1 {{expected 4 numbers for each value, but there are 2}}
"test.op"() {value = #irtext.expr<"() -> int8x4(1, 2)">} : () -> ()

// -----

// expected-error @+1 {{has 4 elements, but 3 were given}}
"test.op"() {value = #irtext.expr<"() -> tensor<int8, [2, 2]>(1, 2, 3)">} : () -> ()
