// RUN: not irtext check %s > %t
// RUN: filecheck %s --input-file %t

// CHECK: findings.mlir:6:{{[0-9]+}}: warning: blocks of 2 do not divide dimension 0, of size 5 [uneven-blocks]
#Pairs = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 2 : compressed, i mod 2 : dense) }>
func.func private @odd(tensor<5xf32, #Pairs>)

// -----

// CHECK: findings.mlir:13:6: warning: the custom syntax of 'toy.zeros' is unknown [unknown-op]
// CHECK: findings.mlir:13:{{[0-9]+}}: error: dimension-rank mismatch
#List = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
%z = toy.zeros like "anything" : tensor<2x2xf32, #List>

// CHECK: 1 file, 2 chunks: 1 error, 2 warnings; 1 chunk checked only in part
