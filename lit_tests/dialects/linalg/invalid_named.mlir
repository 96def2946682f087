// RUN: %errors

func.func @f(%v: memref<4xf32>) {
  linalg.add ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  // expected-error @+1 {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @f(%i: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%i : memref<4xi32>) outs(%i : memref<4xi32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  // expected-error @+1 {{Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%v, %i : memref<4xf32>, memref<4xi32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%b: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%b, %b : memref<4xi1>, memref<4xi1>) outs(%b : memref<4xi1>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected operand #1 rank (2) to match the result rank of indexing_map (1)}}
  linalg.add ins(%v, %m : memref<4xf32>, memref<4x4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %d: f64) {
  // expected-error @+1 {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%d : f64) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%z : memref<f32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  linalg.fill outs(%v, %v : memref<4xf32>, memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected ElementwiseKind attribute}}
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i) -> (i)>] ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %r: memref<4x3xf32>) {
  // expected-error @+1 {{inferred input/output operand #2 has shape's dimension #1 to be 3, but found 4}}
  linalg.matmul ins(%m, %r : memref<4x4xf32>, memref<4x3xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{element of indexing_maps array is not an affine_map}}
  linalg.matmul indexing_maps = [1] ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{attribute 'cast' failed to satisfy constraint: #linalg.type_fn<cast_signed | cast_unsigned>}}
  linalg.matmul {cast = 1} ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, i)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected add/mul op in the body}}
  "linalg.matmul"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %e: f32, %o: f32):
    linalg.yield %a : f32
  }) : (memref<4x4xf32>, memref<4x4xf32>, memref<4x4xf32>) -> ()
  return
}

// -----

func.func @f(%v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  "linalg.dot"(%v, %v, %z) <{operandSegmentSizes = array<i32: 1, 2>}> ({
  ^bb0(%a: f32, %e: f32, %o: f32):
    linalg.yield %a, %o : f32, f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, j)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (i, b, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{expects 3 dims, but got (2).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (i, j)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, j, i)>]
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected 'indexing_maps' attribute}}
  linalg.contract ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k + 1)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %s: f32) {
  // expected-error @+1 {{affine_map specifies shaped access while operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%s, %m : f32, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{iteration spaces of provided affine_maps differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(k) -> ()>]
      ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%z : memref<f32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 0 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>]
      ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%z : memref<f32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 0 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>]
      ins(%m, %v : memref<4x4xf32>, memref<4xf32>) outs(%z : memref<f32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
      ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>}
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{unexpected input index map for convolutions}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<0> : tensor<1xi64>}
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>}
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 7, but found 4}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>}
      ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  linalg.conv_1d ins(%v : memref<4xf32>) outs(%v, %v : memref<4xf32>, memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected output/filter indexing maps to be projected permutations}}
  "linalg.conv_1d"(%v, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %e: f32, %o: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x + 1)>, affine_map<(w, x) -> (w)>]} : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected convolved dim to be non-empty}}
  "linalg.conv_1d"(%v, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %e: f32, %o: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, x) -> (w, x)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>]} : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}
