// Sampled dense-dense matrix product: adds A * B to S, but only where S has an entry.
//
// S is in block sparse row form and is updated in place, so its pattern stays as it is and the rest
// of the product is never computed.

// CSR over 2x2 blocks: the first two levels find a block, the last two an entry within it.
#BSR = #sparse_tensor.encoding<{
  map = (i, j) -> (
    i floordiv 2 : dense,
    j floordiv 2 : compressed,
    i mod 2      : dense,
    j mod 2      : dense
  )
}>

#sddmm = {
  doc = "S(i, j) += A(i, k) * B(k, j) where S(i, j) is stored",
  indexing_maps = [
    affine_map<(i, j, k) -> (i, k)>,  // A
    affine_map<(i, j, k) -> (k, j)>,  // B
    affine_map<(i, j, k) -> (i, j)>   // S
  ],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @sddmm(%S: tensor<64x64xf32, #BSR>, %A: tensor<64x16xf32>, %B: tensor<16x64xf32>)
    -> tensor<64x64xf32, #BSR> {
  %zero = arith.constant 0.0 : f32
  %result = linalg.generic #sddmm
      ins(%A, %B : tensor<64x16xf32>, tensor<16x64xf32>)
      outs(%S : tensor<64x64xf32, #BSR>) {
  ^entry(%a_ik: f32, %b_kj: f32, %s_ij: f32):
    // The empty `absent` region is what does the sampling: no entry, no term.
    %term = sparse_tensor.unary %s_ij : f32 to f32
      present = {
      ^stored(%unused: f32):
        %product = arith.mulf %a_ik, %b_kj : f32
        sparse_tensor.yield %product : f32
      }
      absent = {}
    %total = sparse_tensor.reduce %s_ij, %term, %zero : f32 {
    ^add(%so_far: f32, %next: f32):
      %sum = arith.addf %so_far, %next : f32
      sparse_tensor.yield %sum : f32
    }
    linalg.yield %total : f32
  } -> tensor<64x64xf32, #BSR>
  return %result : tensor<64x64xf32, #BSR>
}
