// RUN: %roundtrip --mlir-print-local-scope --no-reference

// mlir-opt infers an inverse with i and j swapped, and refuses the true one.
// CHECK:  "user.op"() {value = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 floordiv 2 : dense, d1 : compressed, d0 mod 2 : dense) }>} : () -> ()
"user.op"() {value = #sparse_tensor.encoding<{
  map = {a, b, c}(i = a * 2 + c, j = b) -> (a = i floordiv 2 : dense, b = j : compressed, c = i mod 2 : dense)
}>} : () -> ()

// mlir-opt prints infinity as the first part is written, and reads it only as the second is.
// CHECK:  "user.op"() {value = #complex.number<:f32 0x7F800000, 0x7F800000> : complex<f32>} : () -> ()
"user.op"() {value = #complex.number<:f32 0x7F800000, 0x7FF0000000000000>} : () -> ()
