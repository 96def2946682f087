// RUN: %errors

// expected-error @+1 {{expected '{'}}
#a = #sparse_tensor.encoding<map>

// -----

// expected-error @+1 {{expected '}'}}
#a = #sparse_tensor.encoding<{ posWidth = 8 crdWidth = 8 }>

// -----

// expected-error @+1 {{expected '='}}
#a = #sparse_tensor.encoding<{ posWidth 8 }>

// -----

// expected-error @+1 {{unexpected key: width}}
#a = #sparse_tensor.encoding<{ width = 8 }>

// -----

// expected-error @+1 {{unexpected key: lvlTypes}}
#a = #sparse_tensor.encoding<{ lvlTypes = ["dense"] }>

// -----

// expected-error @+1 {{expected an integral position bitwidth}}
#a = #sparse_tensor.encoding<{ posWidth = 8.0 }>

// -----

// expected-error @+1 {{expected an integral index bitwidth}}
#a = #sparse_tensor.encoding<{ crdWidth = unit }>

// -----

// expected-error @+1 {{expected a numeric value for explicitVal}}
#a = #sparse_tensor.encoding<{ explicitVal = [1] }>

// -----

// expected-error @+1 {{expected a numeric value for implicitVal}}
#a = #sparse_tensor.encoding<{ implicitVal = f32 }>

// -----

// expected-error @+1 {{expected ']' in symbol binding list}}
#a = #sparse_tensor.encoding<{ map = [s t](i) -> (i : dense) }>

// -----

// expected-error @+1 {{expected '}' in level declaration list}}
#a = #sparse_tensor.encoding<{ map = {a b}(i) -> (i : dense) }>

// -----

// expected-error @+1 {{expected '(' in dimension-specifier list}}
#a = #sparse_tensor.encoding<{ map = i }>

// -----

// expected-error @+1 {{expected ')' in dimension-specifier list}}
#a = #sparse_tensor.encoding<{ map = (i j) -> (i : dense) }>

// -----

// expected-error @+1 {{expected bare identifier}}
#a = #sparse_tensor.encoding<{ map = (i,) -> (i : dense) }>

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
#a = #sparse_tensor.encoding<{ map = [i](i) -> (i : dense) }>

// -----

// expected-error @+1 {{expected '->'}}
#a = #sparse_tensor.encoding<{ map = (i)[s] -> (i : dense) }>

// -----

// expected-error @+1 {{expected '(' in level-specifier list}}
#a = #sparse_tensor.encoding<{ map = (i) -> i }>

// -----

// expected-error @+1 {{expected ')' in level-specifier list}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : dense i) }>

// -----

// expected-error @+1 {{expected ':'}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i) }>

// -----

// expected-error @+1 {{use of undeclared identifier}}
#a = #sparse_tensor.encoding<{ map = {a}(i) -> (a = a : dense) }>

// -----

// expected-error @+1 {{use of undeclared identifier 'i'}}
#a = #sparse_tensor.encoding<{ map = {a}(i) -> (i : dense) }>

// -----

// expected-error @+1 {{'b' was forward-declared as the 1st level; but is bound by the 0th}}
#a = #sparse_tensor.encoding<{ map = {a, b}(i, j) -> (b = i : dense, a = j : dense) }>

// -----

// expected-error @+1 {{Declared 2 level-variables; but got 1 level-specifiers}}
#a = #sparse_tensor.encoding<{ map = {a, b}(i) -> (a = i : dense) }>

// -----

// expected-error @+1 {{expected valid level format}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : 4) }>

// -----

// expected-error @+1 {{unknown level format: block2_4}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : block2_4) }>

// -----

// expected-error @+1 {{expected valid level property}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(nonunique,)) }>

// -----

// expected-error @+1 {{expected ')' in level property list}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(soa soa)) }>

// -----

// expected-error @+1 {{unknown level property: sorted}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : sparse(sorted)) }>

// -----

// expected-error @+1 {{level format doesn't support the properties}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : batch(nonordered)) }>

// -----

// expected-error @+1 {{expected valid integer for structured size}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[n, 4]) }>

// -----

// expected-error @+1 {{expected ']' in structured n out of m}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[2 4]) }>

// -----

// expected-error @+1 {{expected structured size to be >= 0}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[1, -4]) }>

// -----

// expected-error @+1 {{expected exactly 2 structured sizes}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[4]) }>

// -----

// expected-error @+1 {{expected n <= m in n_out_of_m}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : structured[3, 2]) }>

// -----

// expected-error @+1 {{expected SparseTensorDimSliceAttr}}
#a = #sparse_tensor.encoding<{ map = (i : 4) -> (i : dense) }>

// -----

// expected-error @+1 {{expected '?'}}
#a = #sparse_tensor<slice(0, n, 1)>

// -----

// expected-error @+1 {{expect positive value or ? for slice offset/size/stride}}
#a = #sparse_tensor<slice(0, 1, -1)>

// -----

// expected-error @+1 {{expect positive value or ? for slice size}}
#a = #sparse_tensor<slice(0, 0, 1)>

// -----

// expected-error @+1 {{expect positive value or ? for slice stride}}
#a = #sparse_tensor<slice(0, 1, 0)>

// -----

// expected-error @+1 {{expected ':'}}
#a = #complex.number<f32 1.0, 0.0>

// -----

// expected-error @+1 {{expected floating point literal}}
#a = #complex.number<:f32 one, 0.0>
