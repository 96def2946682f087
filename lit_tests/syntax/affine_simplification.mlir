// RUN: %roundtrip --mlir-print-local-scope

// Constants fold and move to the right; dimensions go before symbols.
// CHECK:  "user.op"() {value = affine_map<(d0, d1)[s0] -> (d0 + 5, d1 + s0, d0 + d1, (d0 * s0) * 2, -6)>} : () -> ()
"user.op"() {value = affine_map<(i, j)[n] -> (2 + i + 3, n + j, j + i, 2 * i * n, 0x10 floordiv -3)>} : () -> ()

// Equal terms merge.
// CHECK:  "user.op"() {value = affine_map<(d0) -> (d0 * 2, d0, 0)>} : () -> ()
"user.op"() {value = affine_map<(i) -> (i + i, i * 3 - i * 2, i - i)>} : () -> ()

// A remainder is recognised.
// CHECK:  "user.op"() {value = affine_map<(d0, d1)[s0] -> (d0 mod 4, d0 mod s0, d0 * 8 + d1 mod 2)>} : () -> ()
"user.op"() {value = affine_map<(i, j)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n, i * 8 + j - j floordiv 2 * 2)>} : () -> ()

// Known multiples leave quotients and remainders.
// CHECK:  "user.op"() {value = affine_map<(d0, d1) -> (d0 * 2 + d1 floordiv 4, d1 mod 4, d0 * 2, d0 mod 2)>} : () -> ()
"user.op"() {value = affine_map<(i, j) -> ((i * 8 + j) floordiv 4, (i * 8 + j) mod 4, i * 6 ceildiv 3, i mod 8 mod 2)>} : () -> ()

// Negative terms print as subtractions.
// CHECK:  "user.op"() {value = affine_map<(d0, d1) -> (-d0, -(d0 + d1), d0 - d1 * 2, d0 - 3, d0 - (d1 + 1), (-d0) mod 2)>} : () -> ()
"user.op"() {value = affine_map<(i, j) -> (-i, -(i + j), i + j * -2, i + -3, i - (j + 1), -i mod 2)>} : () -> ()

// What is undefined stays as it is.
// CHECK:  "user.op"() {value = affine_map<(d0) -> (d0 floordiv 0, d0 mod -2, 9223372036854775807 + 1)>} : () -> ()
"user.op"() {value = affine_map<(i) -> (i floordiv 0, i mod -2, 9223372036854775807 + 1)>} : () -> ()

// Operators are not reserved words.
// CHECK:  "user.op"() {value = affine_map<(d0, d1) -> (d0 mod 2, d1 floordiv 2)>} : () -> ()
"user.op"() {value = affine_map<(mod, floordiv)[] -> (mod mod 2, floordiv floordiv 2)>} : () -> ()

// Every constraint is compared with zero.
// CHECK:  "user.op"() {value = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 - 1 == 0)>} : () -> ()
"user.op"() {value = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 1)>} : () -> ()

// CHECK:  "user.op"() {value = affine_set<() : (0 == 0)>} : () -> ()
"user.op"() {value = affine_set<() : ()>} : () -> ()
