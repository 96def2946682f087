// RUN: %roundtrip --mlir-print-local-scope

// Keys come in any order, the last repeat wins, and a zero width is dropped.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), posWidth = 32 }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ posWidth = 7, crdWidth = 0, map = (row) -> (row : compressed), posWidth = 0x20 : i32, }>} : () -> ()

// Properties are sorted and merged.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : loose_compressed(nonunique, nonordered), d1 : singleton(soa)) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i, j) -> (i : loose_compressed(nonordered, nonunique, nonunique), j : singleton(soa)) }>} : () -> ()

// Level variables and the inverse are dropped.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 floordiv 4 : dense, d0 mod 4 : structured[2, 4]) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = {a, b}(i = 4 * a + b) -> (a = i floordiv 4 : dense, b = i mod 4 : structured[2, 4]) }>} : () -> ()

// Expressions are simplified before the rules see them.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 floordiv 2 : dense, d0 mod 2 : dense) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = []{}(i) -> (i * 1 floordiv 2 : dense(), i - i floordiv 2 * 2 : dense) }>} : () -> ()

// With a symbol, any map will do.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = [s0](d0, d1) -> (d0 * (s0 * 3) : batch, d0 : dense, d1 : compressed) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = [c](i, j) -> (c * 3 * i : batch, i : dense, j : compressed) }>} : () -> ()

// One slice gives every dimension a slice.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(0, ?, 1)>, d1 : #sparse_tensor<slice(?, 4, 2)>) -> (d0 : dense, d1 : compressed) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i, j : #sparse_tensor<slice(?, 4, 2)>) -> (i : dense, j : compressed) }>} : () -> ()

// Values print with their types.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), explicitVal = 1 : i64, implicitVal = false }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), implicitVal = false, explicitVal = 1 }>} : () -> ()

// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), explicitVal = #complex.number<:f32 1.000000e-01, -2.000000e+00> : complex<f32> }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), explicitVal = #complex.number<:f32 0.1, -2.0> }>} : () -> ()

// The long form of a dialect attribute.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 : dense) }>} : () -> ()
"user.op"() {value = #sparse_tensor<encoding<{map=(dense)->(dense:dense)}>>} : () -> ()

// Legal, though of no use.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0) -> (d0 : structured[0, 0]) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i) -> (i : structured[0, 0]) }>} : () -> ()

// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 floordiv 2 : dense, d0 mod 2 : dense, d0 mod 2 : dense) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{ map = (i, j) -> (i floordiv 2 : dense, i mod 2 : dense, i mod 2 : dense) }>} : () -> ()
