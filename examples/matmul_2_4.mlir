// A matrix product whose weights have 2:4 sparsity, the form that sparse tensor cores take.

// Each row is cut into groups of four columns, and each group stores two entries. The count is
// fixed, so there are no positions: just the values, and for each its place in the group.
// 8-bit coordinates are the smallest, but turn off mlir-opt's GPU path. That takes 16 or 32,
// and also needs W to be converted from a dense tensor in the function, and C to be f16.
#TwoOfFour = #sparse_tensor.encoding<{
  map = (i, j) -> (
    i            : dense,
    j floordiv 4 : dense,
    j mod 4      : structured[2, 4]
  ),
  crdWidth = 8
}>

// C += W * X. A named op implies its indexing maps and its body, here with f16 widened to f32.
// `irtext-opt --mlir-print-op-generic` shows them.
func.func @matmul(%W: tensor<16x32xf16, #TwoOfFour>, %X: tensor<32x8xf16>, %C: tensor<16x8xf32>)
    -> tensor<16x8xf32> {
  %result = linalg.matmul
      ins(%W, %X : tensor<16x32xf16, #TwoOfFour>, tensor<32x8xf16>)
      outs(%C : tensor<16x8xf32>) -> tensor<16x8xf32>
  return %result : tensor<16x8xf32>
}
