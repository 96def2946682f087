// RUN: %errors

// expected-error @+1 {{parsed zero elements, but type ('tensor<2xi32>') expected at least 1}}
"demo.op"() {a = dense<> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([0]) does not match type ([0, 2])}}
"demo.op"() {a = dense<[]> : tensor<0x2xi32>} : () -> ()

// -----

// expected-error @+1 {{tensor literal is invalid; ranks are not consistent between elements}}
"demo.op"() {a = dense<[1,[2]]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected element literal of primitive type}}
"demo.op"() {a = dense<[1,2,]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected ']'}}
"demo.op"() {a = dense<[1 2]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected '>'}}
"demo.op"() {a = dense<[1,2] : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected ':'}}
"demo.op"() {a = dense<[1,2]> tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected '<' after 'dense'}}
"demo.op"() {a = dense[1,2]} : () -> ()

// -----

// expected-error @+1 {{elements literal must be a shaped type}}
"demo.op"() {a = dense<1> : i32} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"demo.op"() {a = dense<1> : tensor<*xi32>} : () -> ()

// -----

// expected-error @+1 {{expected integer or floating point literal}}
"demo.op"() {a = dense<-x> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected unsigned integer elements, but parsed negative value}}
"demo.op"() {a = dense<[1,-1]> : tensor<2xui32>} : () -> ()

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
"demo.op"() {a = dense<[1,1.0]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for type}}
"demo.op"() {a = dense<[1,256]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
"demo.op"() {a = dense<[1,true]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected floating point literal}}
"demo.op"() {a = dense<[1.0,"a"]> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
"demo.op"() {a = dense<[1.0,1]> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float literal should not have a leading minus}}
"demo.op"() {a = dense<[1.0,-0x1]> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"demo.op"() {a = dense<[1.0,0x100000000]> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{parsed 1 elements, but type ('complex<i32>') expected 2 elements}}
"demo.op"() {a = dense<1> : tensor<2xcomplex<i32>>} : () -> ()

// -----

// expected-error @+1 {{expected ')' after complex elements}}
"demo.op"() {a = dense<(1,2,3)> : tensor<2xcomplex<i32>>} : () -> ()

// -----

// expected-error @+1 {{expected ',' between complex elements}}
"demo.op"() {a = dense<(1)> : tensor<2xcomplex<i32>>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'tensor<2xcomplex<i4>>'}}
"demo.op"() {a = dense<"0x01"> : tensor<2xcomplex<i4>>} : () -> ()

// -----

// expected-error @+1 {{expected string containing hex digits starting with `0x`}}
"demo.op"() {a = dense<"a"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected string token, got 1}}
"demo.op"() {a = dense<[1,2]> : tensor<2x!d.s>} : () -> ()

// -----

// expected-error @+1 {{expected shape ([2, 2]); inferred shape of indices literal ([0]); inferred shape of values literal ([0])}}
"demo.op"() {a = sparse<[],[]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape, with index=[0, 2], and type='tensor<2x2xi32>'}}
"demo.op"() {a = sparse<[[0,2]],[1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected 1-d tensor for sparse element values}}
"demo.op"() {a = sparse<[[0,1]],[[1]]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"demo.op"() {a = sparse<[[0,1]]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected '>'}}
"demo.op"() {a = sparse<[[0,1]],[1] : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{Expected '<' after 'sparse'}}
"demo.op"() {a = sparse[} : () -> ()

// -----

// expected-error @+1 {{`dense_resource` expected a shaped type}}
"demo.op"() {a = dense_resource<a> : i32} : () -> ()

// -----

// expected-error @+1 {{expected identifier key for 'resource' entry}}
"demo.op"() {a = dense_resource<1> : i32} : () -> ()

// -----

// expected-error @+1 {{expected '<' after 'dense_resource'}}
"demo.op"() {a = dense_resource a} : () -> ()

// -----

// expected-error @+1 {{expected '<' after 'array'}}
"demo.op"() {a = array} : () -> ()

// -----

// expected-error @+1 {{expected ':' after dense array type}}
"demo.op"() {a = array<i32} : () -> ()

// -----

// expected-error @+1 {{expected integer literal}}
"demo.op"() {a = array<i32:>} : () -> ()

// -----

// expected-error @+1 {{expected '>' to close an array attribute}}
"demo.op"() {a = array<i32: 1 2>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"demo.op"() {a = array<i32: -0>} : () -> ()

// -----

// expected-error @+1 {{expected 'true' or 'false' values for i1 type}}
"demo.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"demo.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @+1 {{expected integer or float type, got: 'complex<f32>'}}
"demo.op"() {a = array<complex<f32>>} : () -> ()
