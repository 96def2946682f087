// RUN: %errors --no-reference

// mlir-opt reports both errors too, but the comparison with it takes one for each line.

// expected-error @+2 {{expected affine expression}}
// expected-error @+1 {{missing operand of negation}}
#a = affine_map<(i) -> (-)>

// -----

// expected-error @+2 {{integer value too large}}
// expected-error @+1 {{failed to parse structured size}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[1, 2147483648]) }>
