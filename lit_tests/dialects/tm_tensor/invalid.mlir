// RUN: %errors --reference=torch-mlir

func.func @scan(%x: tensor<4x8xf32>, %sums: tensor<8xf32>) {
  // expected-error @+1 {{incompatible input/accumulator shapes}}
  %0:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<4x8xf32>) outs(%x, %sums : tensor<4x8xf32>, tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4x8xf32>, tensor<8xf32>
  return
}

// -----

func.func @scatter(%x: memref<4xf32>, %rows: memref<3x9xf32>, %at: memref<3x1xi32>) {
  // expected-error @+1 {{exceeds original value}}
  tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%rows, %at : memref<3x9xf32>, memref<3x1xi32>) outs(%x : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  }
  return
}

// -----

func.func @sort(%x: memref<4xf32>) {
  // expected-error @+1 {{yield a single i1}}
  tm_tensor.sort dimension(0) outs(%x : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  }
  return
}

// -----

func.func @topk(%x: memref<8xf32>, %best: memref<2xf32>, %at: memref<3xi32>, %yes: i1) {
  // expected-error @+1 {{output indices/values shape must match}}
  tm_tensor.topk dimension(0) ins(%x : memref<8xf32>) outs(%best, %at : memref<2xf32>, memref<3xi32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %yes : i1
  }
  return
}

// -----

func.func @attention(%q: memref<4x8xf32>, %k: memref<4x6xf32>) {
  // expected-error @+1 {{query and key head dimension mismatch}}
  tm_tensor.attention ins(%q, %k, %q : memref<4x8xf32>, memref<4x6xf32>, memref<4x8xf32>) outs(%q : memref<4x8xf32>)
  return
}

// -----

func.func @no_results(%q: tensor<4x8xf32>) {
  // expected-error @+1 {{to be MemRefType}}
  tm_tensor.attention ins(%q, %q, %q : tensor<4x8xf32>, tensor<4x8xf32>, tensor<4x8xf32>) outs(%q : tensor<4x8xf32>)
  return
}
