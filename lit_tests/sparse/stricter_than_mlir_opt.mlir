// RUN: %errors --no-reference

// mlir-opt crashes or hangs on these, or silently reads something else.

// expected-error @+1 {{failed to infer lvlToDim from dimToLvl}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : dense, i mod 2 : dense) }>

// -----

// expected-error @+1 {{expected at least one dimension}}
#a = #sparse_tensor.encoding<{ map = [s]() -> (s : dense) }>

// -----

// expected-error @+1 {{expected structured size to be 0 to 255: 300}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[300, 400]) }>

// -----

// expected-error @+1 {{expected structured size to be 0 to 255: 256}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[2, 256]) }>

// -----

// expected-error @+1 {{unexpected position bitwidth: 4294967304}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), posWidth = 4294967304 }>

// -----

// expected-error @+1 {{unexpected coordinate bitwidth: -8}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), crdWidth = -8 }>

// -----

// expected-error @+1 {{to be equal to m}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 4294967300 : dense, i mod 4294967300 : structured[2, 4]) }>

// -----

// expected-error @+1 {{expected an integral position bitwidth}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), posWidth = false }>

// -----

// expected-error @+1 {{expected valid integer for structured size}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[false, 4]) }>

// -----

// expected-error @+1 {{expected '?'}}
#a = #sparse_tensor<slice(false, 1, 1)>

// -----

// expected-error @+1 {{unexpected text at the end of the attribute}}
#a = #sparse_tensor<slice(0, 1, 1) junk>

// -----

// expected-error @+1 {{division by zero: mod 0}}
#a = #sparse_tensor.encoding<{ map = [s](i) -> (i mod 0 : dense) }>

// -----

// expected-error @+1 {{division by zero: floordiv 0}}
#a = #sparse_tensor.encoding<{ map = [s](i) -> (i floordiv 0 : dense) }>

// -----

// expected-error @+1 {{affine constant overflows 64 bits: 9223372036854775808}}
#a = #sparse_tensor.encoding<{ map = [s](i) -> (i + 9223372036854775807 + 1 : dense) }>

// -----

// expected-error @+1 {{affine constant overflows 64 bits: 9223372036854775808}}
#a = #sparse_tensor.encoding<{ map = [s](i) -> (i + (9223372036854775807 + 1) : dense) }>

// -----

// expected-error @+1 {{affine constant overflows 64 bits: 18446744073709551614}}
#a = #sparse_tensor.encoding<{ map = [s](i) -> (i * 9223372036854775807 * 2 : dense) }>

// -----

// expected-error @+1 {{expected lvlToDim to be an inverse of dimToLvl}}
#a = #sparse_tensor.encoding<{ map = {a, b, c}(i = b, j = a * 2 + c) -> (a = i floordiv 2 : dense, b = j : dense, c = i mod 2 : dense) }>

// -----

// expected-error @+1 {{the parts of a complex number must have a float type}}
#a = #complex.number<:i32 1.0, 0.0>
