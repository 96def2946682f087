// RUN: %errors

// expected-error @+1 {{unexpected position bitwidth: 4}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), posWidth = 4, crdWidth = 4 }>

// -----

// expected-error @+1 {{unexpected coordinate bitwidth: 24}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), crdWidth = 24 }>

// -----

// expected-error @+1 {{expected compressed or loose_compressed level before singleton level}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : singleton) }>

// -----

// expected-error @+1 {{stored in the same memory layout}}
#a = #sparse_tensor.encoding<{ map = (i, j, k) -> (i : compressed, j : singleton, k : singleton(soa)) }>

// -----

// expected-error @+1 {{Batch lvlType can only be leading levels}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : batch) }>

// -----

// expected-error @+1 {{SoA is only applicable to singleton}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(soa)) }>

// -----

// expected-error @+1 {{expected n_out_of_m to be the last level type}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i : structured[1, 2], j : dense) }>

// -----

// expected-error @+1 {{expected all dense lvlTypes before a n_out_of_m level}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i : batch, j : structured[1, 2]) }>

// -----

// expected-error @+1 {{expected 1xm block structure}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense, i mod 2 : structured[1, 2]) }>

// -----

// expected-error @+1 {{only one blocked level with the same coefficients}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i floordiv 3 : dense, j floordiv 2 : dense, i mod 3 : dense, j mod 2 : structured[1, 2]) }>

// -----

// expected-error @+1 {{expected coeffiencts of Affine expressions to be equal to m}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 3 : dense, i mod 3 : structured[1, 2]) }>

// -----

// expected-error @+1 {{expected a non-empty array for lvlTypes}}
#a = #sparse_tensor.encoding<{ posWidth = 8 }>

// -----

// expected-error @+1 {{level-rank mismatch between dimToLvl and lvlTypes: 1 != 2}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense), map = (i) -> (i : dense) }>

// -----

// expected-error @+1 {{failed to infer lvlToDim from dimToLvl}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i + 1 : dense) }>

// -----

// expected-error @+1 {{failed to infer lvlToDim from dimToLvl}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i mod 0 : dense) }>

// -----

// expected-error @+1 {{expected lvlToDim to be an inverse of dimToLvl}}
#a = #sparse_tensor.encoding<{ map = {a, b}(i = b + a * 2) -> (a = i floordiv 2 : dense, b = i mod 2 : dense) }>

// -----

// expected-error @+1 {{expected lvlToDim to be an inverse of dimToLvl}}
#a = #sparse_tensor.encoding<{ map = [s]{a}(i = a, j) -> (a = i : dense) }>

// -----

// expected-error @+1 {{unexpected dimToLvl mapping from 2 to 1}}
#a = #sparse_tensor.encoding<{ map = [s](i, j) -> (i : dense) }>

// -----

// expected-error @+1 {{dimension-rank mismatch between dimSlices and dimToLvl: 2 != 1}}
#a = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 1, 1)>) -> (), map = (i) -> (i : dense) }>

// -----

// expected-error @+1 {{dimSlices expected dimension-rank to match level-rank: 1 != 2}}
#a = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 1, 1)>) -> (i floordiv 2 : dense, i mod 2 : dense) }>

// -----

// expected-error @+1 {{expected non-scalar sparse tensor}}
!t = tensor<f32, #sparse_tensor.encoding<{ map = (i) -> (i : dense) }>>

// -----

// expected-error @+1 {{expected non-scalar sparse tensor}}
!t = tensor<*xf32, #sparse_tensor.encoding<{ map = (i) -> (i : dense) }>>

// -----

// expected-error @+1 {{dimension-rank mismatch between encoding and tensor shape: 1 != 2}}
!t = tensor<2x2xf32, #sparse_tensor.encoding<{ map = (i) -> (i : dense) }>>

// -----

// expected-error @+1 {{explicit value type mismatch between encoding and tensor element type: 'f64' != 'f32'}}
!t = tensor<2xf32, #sparse_tensor.encoding<{ map = (i) -> (i : dense), explicitVal = 1.0 }>>

// -----

// expected-error @+1 {{implicit value type mismatch between encoding and tensor element type: 'i64' != 'i8'}}
!t = tensor<2xi8, #sparse_tensor.encoding<{ map = (i) -> (i : dense), implicitVal = 0 }>>

// -----

// expected-error @+1 {{implicit value must be zero}}
!t = tensor<2xf64, #sparse_tensor.encoding<{ map = (i) -> (i : dense), implicitVal = 0.5 }>>

// -----

// expected-error @+1 {{implicit value must be zero}}
!t = tensor<2xcomplex<f32>, #sparse_tensor.encoding<{ map = (i) -> (i : dense), implicitVal = #complex.number<:f32 0.0, 1.0> }>>
