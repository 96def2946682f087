// RUN: %errors

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) (%a: f32) {
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  // expected-error @+1 {{expected element type of input 'i32' to match bbArg type 'f32'}}
  linalg.map ins(%i : memref<4xi32>) outs(%v : memref<4xf32>) (%a: f32, %o: f32) {
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{expected shape of input (3) to match shape of output (4)}}
  linalg.map { math.exp } ins(%w : memref<3xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{'arith.addf' op expected 2 operands, but found 1}}
  linalg.map { arith.addf } ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected bare identifier or keyword}}
  linalg.map { 1 } ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{unregistered operation 'arith.nothing' found}}
  linalg.map { arith.nothing } ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %r: memref<4x3xf32>) {
  // expected-error @+1 {{expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce { arith.addf } ins(%m, %r : memref<4x4xf32>, memref<4x3xf32>) outs(%v, %v : memref<4xf32>, memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.}}
  linalg.reduce { arith.addf } ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%v, %w : memref<4xf32>, memref<3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%z : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %z: memref<f32>) {
  // expected-error @+1 {{number of dimensions after reduction 1 doesn't match the init rank 0}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%z : memref<f32>) dimensions = [0]
  return
}

// -----

func.func @f(%v: memref<4xf32>, %r: memref<4x3xf32>) {
  // expected-error @+1 {{init dimensions [4] doesn't match input dimensions after reduction [3]}}
  linalg.reduce { arith.addf } ins(%r : memref<4x3xf32>) outs(%v : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{mismatching number of operands and block arguments}}
  linalg.reduce ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) dimensions = [0] (%a: f32) {
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{output element type 'f32' does not match corresponding block argument type 'f64'}}
  linalg.reduce ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) dimensions = [0] (%a: f32, %o: f64) {
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{input rank 2 does not match init rank 1}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @f(%r: memref<4x3xf32>) {
  // expected-error @+1 {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 3}}
  linalg.transpose ins(%r : memref<4x3xf32>) outs(%r : memref<4x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 0, init rank: 2}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<4x4xf32>) dimensions = []
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%v: memref<4xf32>, %r: memref<4x3xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 4, init: 3}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%r : memref<4x3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [0] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %plain inner_dims_pos = [2] inner_tiles = [2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %plain outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.pack %plain outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2, 2, 2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2, 2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 3 != 4}}
  %0 = linalg.pack %plain inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%n: index, %plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [%n] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{expected 'tensor<8x3x2xf32>' for the packed domain value, got 'tensor<4x6x2xf32>'}}
  %0 = linalg.pack %plain inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%d: f64, %plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'f64'}}
  %0 = linalg.pack %plain padding_value(%d : f64) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<8x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%tiles: tensor<4x6x2xf32>, %odd: tensor<7x6xf32>) {
  // expected-error @+1 {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %odd inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<7x6xf32> -> tensor<4x6x2xf32>
  return
}

// -----

func.func @f(%plain: tensor<8x6xf32>, %tiles: tensor<4x6x2xf32>) {
  // expected-error @+1 {{expected 'tensor<8x3x2xf32>' for the packed domain value, got 'tensor<4x6x2xf32>'}}
  %0 = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<4x6x2xf32> -> tensor<8x6xf32>
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  // expected-error @+1 {{failed to verify that input and output have same element type}}
  linalg.softmax dimension(0) ins(%v : memref<4xf32>) outs(%i : memref<4xi32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%v : memref<4xf32>) outs(%w : memref<3xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.softmax dimension(0) ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %half: tensor<6x6x5x2xf16>) {
  // expected-error @+1 {{failed to verify that all of}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%half : tensor<6x6x5x2xf16>) -> tensor<6x6x5x2xf16>
  return
}

// -----

func.func @f(%g: tensor<6x6x5x2xf32>, %tall: tensor<2x4x3x5xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%tall : tensor<2x4x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%g: tensor<6x6x5x2xf32>, %point: tensor<2x1x1x5xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%point : tensor<2x1x1x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %g: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%image: tensor<2x6x6x5xf32>, %tiled: tensor<6x6x1x1x2x5xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<2x6x6x5xf32>) outs(%tiled : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  return
}

// -----

func.func @f(%image: tensor<2x6x6x5xf32>, %tiled: tensor<6x6x1x1x2x5xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%tiled : tensor<6x6x1x1x2x5xf32>) outs(%image : tensor<2x6x6x5xf32>) -> tensor<2x6x6x5xf32>
  return
}

// -----

func.func @f(%image: tensor<2x6x6x5xf32>, %tiled: tensor<6x6x1x1x2x5xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%tiled : tensor<6x6x1x1x2x5xf32>) outs(%image : tensor<2x6x6x5xf32>) -> tensor<2x6x6x5xf32>
  return
}
