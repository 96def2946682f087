// RUN: %errors

// expected-error @+1 {{expected non-function type}}
"demo.op"() : () -> float

// -----

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"demo.op"() : () -> i16777216

// -----

// expected-error @+1 {{invalid element type for complex}}
"demo.op"() : () -> complex<index>

// -----

// expected-error @+1 {{expected '<' in complex type}}
"demo.op"() : () -> complex f32

// -----

// expected-error @+1 {{expected '>' in tuple type}}
"demo.op"() : () -> tuple<i1 i1>

// -----

// expected-error @+1 {{invalid tensor element type}}
"demo.op"() : () -> tensor<2xnone>

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"demo.op"() : () -> tensor<2 f32>

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"demo.op"() : () -> tensor<*f32>

// -----

// expected-error @+1 {{invalid dimension}}
"demo.op"() : () -> tensor<9223372036854775808xf32>

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
"demo.op"() : () -> (tensor<*xf32, 1>)

// -----

// expected-error @+1 {{expected '>' in tensor type}}
"demo.op"() : () -> tensor<2xf32 f32>

// -----

// expected-error @+1 {{vector types must have positive constant sizes}}
"demo.op"() : () -> vector<0xf32>

// -----

// expected-error @+1 {{failed to verify 'elementType'}}
"demo.op"() : () -> vector<2xcomplex<f32>>

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"demo.op"() : () -> vector<?xf32>

// -----

// expected-error @+1 {{invalid memref element type}}
"demo.op"() : () -> memref<2xtensor<f32>>

// -----

// expected-error @+1 {{invalid memref element type}}
"demo.op"() : () -> memref<2x!demo.cell>

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
"demo.op"() : () -> memref<2xf32, affine_map<(i, j) -> (i, j)>>

// -----

// expected-error @+1 {{expected the number of strides to match the rank}}
"demo.op"() : () -> memref<2xf32, strided<[1, 1]>>

// -----

// expected-error @+1 {{unsupported memory space Attribute}}
"demo.op"() : () -> memref<2xf32, [1]>

// -----

// expected-error @+1 {{multiple memory spaces specified}}
"demo.op"() : () -> memref<2xf32, 1, 2>

// -----

// expected-error @+1 {{expected memory space to be last}}
"demo.op"() : () -> memref<2xf32, 1, strided<[1]>>

// -----

// expected-error @+1 {{cannot have affine map for unranked memref type}}
"demo.op"() : () -> memref<*xf32, strided<[]>>

// -----

// expected-error @+1 {{expected '->' in function type}}
"demo.op"() {value = (i32) i32} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'row'}}
"demo.op"() : () -> !row

// -----

// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"demo.op"() : () -> !demo.pair<(a>

// -----

// expected-error @+1 {{invalid dialect namespace}}
"demo.op"() : () -> !my-own.thing

// -----

!row = i32
// expected-error @+1 {{redefinition of type alias id 'row'}}
!row = i64

// -----

// expected-error @+1 {{type names with a '.' are reserved}}
!my.row = i32

// -----

// expected-error @+1 {{expected '=' in type alias definition}}
!row i32

// -----

// An encoding objects to its tensor at the type's closing bracket.
"demo.op"() : () -> tensor<2x2xf32, #sparse_tensor.encoding<{
  map = (i) -> (i : dense)
// expected-error @+1 {{dimension-rank mismatch between encoding and tensor shape}}
}>>
