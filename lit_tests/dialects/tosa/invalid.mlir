// RUN: %errors

func.func @f(%v0: tensor<0xf32>) {
  // expected-error @+1 {{must be tosa-conformant tensor of number values}}
  %0 = tosa.abs %v0 : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>) {
  // expected-error @+1 {{requires the same shape}}
  %0 = tosa.abs %v0 : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: tensor<2xf16>) {
  // expected-error @+1 {{requires the same element type}}
  %0 = tosa.add %v0, %v1 : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>, %v1: tensor<3xf32>) {
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add %v0, %v1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: tensor<3xf32>) {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  %0 = tosa.add %v0, %v1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x1xf32>, %v1: tensor<1x3xf32>) {
  // expected-error @+1 {{result type '2x1' not broadcast compatible}}
  %0 = tosa.sub %v0, %v1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: tensor<2xi32>) {
  // expected-error @+1 {{requires the same element type for all operands}}
  %0 = tosa.greater %v0, %v1 : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

func.func @f(%v0: tensor<2xi1>, %v1: tensor<2xf32>, %v2: tensor<2xf16>) {
  // expected-error @+1 {{same element type}}
  %0 = tosa.select %v0, %v1, %v2 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xi32>, %v1: tensor<2xi32>) {
  %v2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{invalid data type size}}
  %0 = tosa.mul %v0, %v1, %v2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: tensor<2xf32>) {
  %v2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{require shift to be 0 for float type}}
  %0 = tosa.mul %v0, %v1, %v2 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xi32>) {
  %v1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{input1 zero point must be zero}}
  %0 = tosa.negate %v0, %v1, %v2 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%v0: tensor<2xi8>) {
  // expected-error @+1 {{expected min_val <= max_val}}
  %0 = tosa.clamp %v0 {min_val = 3 : i8, max_val = 2 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%v0: tensor<2xi8>) {
  // expected-error @+1 {{min/max attributes types are incompatible}}
  %0 = tosa.clamp %v0 {min_val = 0 : i32, max_val = 2 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>) {
  // expected-error @+1 {{should not be 'NaN'}}
  %0 = tosa.clamp %v0 {min_val = 0x7FC00000 : f32, max_val = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: tensor<2xf32>) {
  // expected-error @+1 {{invalid nan_mode value: SKIP}}
  %0 = tosa.maximum %v0, %v1 {nan_mode = SKIP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{calculated output height did not match expected: calculated=4, expected=5}}
  %0 = tosa.conv2d %v0, %v1, %v2, %v3, %v4 {pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x6x6xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x9x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{to be wholly divisible by stride_y}}
  %0 = tosa.conv2d %v0, %v1, %v2, %v3, %v4 {pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<1x9x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{bias channels expected to be equal to output channels (5) or 1}}
  %0 = tosa.conv2d %v0, %v1, %v2, %v3, %v4 {pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x5xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{accumulator type for f32 tensor is not f32}}
  %0 = tosa.conv2d %v0, %v1, %v2, %v3, %v4 {pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f16} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>, %v3: tensor<1xf16>, %v4: tensor<1xf32>) {
  // expected-error @+1 {{expect both input and its zero point are the same element type}}
  %0 = tosa.conv2d %v0, %v1, %v2, %v3, %v4 {pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf16>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{expected out_pad_top > -KH}}
  %0 = tosa.transpose_conv2d %v0, %v1, %v2, %v3, %v4 {out_pad = array<i64: -3, 0, 0, 0>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>, %v1: tensor<6x3x3x3xf32>, %v2: tensor<6xf32>) {
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{dimension mismatch: expected OH}}
  %0 = tosa.transpose_conv2d %v0, %v1, %v2, %v3, %v4 {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x10x6xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>) {
  // expected-error @+1 {{expect all stride values to be >= 1}}
  %0 = tosa.max_pool2d %v0 {kernel = array<i64: 2, 3>, stride = array<i64: 0, 1>, pad = array<i64: 0, 0, 1, 1>} : (tensor<1x8x8x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>) {
  // expected-error @+1 {{expected top/bottom padding to be less than the height}}
  %0 = tosa.max_pool2d %v0 {kernel = array<i64: 2, 3>, stride = array<i64: 2, 1>, pad = array<i64: 2, 0, 1, 1>} : (tensor<1x8x8x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x8x8x3xf32>) {
  %v1 = tosa.const_shape {values = dense<[4,2,4,2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v2 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{calculated=15, expected=16}}
  %0 = tosa.resize %v0, %v1, %v2, %v3 {mode = BILINEAR} : (tensor<1x8x8x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16x16x3xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x2x3xi8>, %v1: tensor<1x3x5x!quant.uniform<i8:f32,0.5>>, %v2: tensor<1xi8>, %v3: tensor<1xi8>) {
  // expected-error @+1 {{both quantized or both not quantized}}
  %0 = tosa.matmul %v0, %v1, %v2, %v3 : (tensor<1x2x3xi8>, tensor<1x3x5x!quant.uniform<i8:f32,0.5>>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x5xi32>
  return
}

// -----

func.func @f(%v0: tensor<4x2x64xf8E5M2>, %v1: tensor<4x2x3xf8E8M0FNU>, %v2: tensor<1x5x64xf8E5M2>, %v3: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{to equal C/block_size (64/32), got 3}}
  %0 = tosa.matmul_t_block_scaled %v0, %v1, %v2, %v3 {block_size = BLOCK_SIZE_32} : (tensor<4x2x64xf8E5M2>, tensor<4x2x3xf8E8M0FNU>, tensor<1x5x64xf8E5M2>, tensor<*xf8E8M0FNU>) -> tensor<4x2x5xf32>
  return
}

// -----

func.func @f(%v0: tensor<4x2x64xf8E5M2>, %v1: tensor<4x2x2xf8E8M0FNU>, %v2: tensor<3x5x64xf8E5M2>, %v3: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{got D=3 vs N=4}}
  %0 = tosa.matmul_t_block_scaled %v0, %v1, %v2, %v3 {block_size = BLOCK_SIZE_32} : (tensor<4x2x64xf8E5M2>, tensor<4x2x2xf8E8M0FNU>, tensor<3x5x64xf8E5M2>, tensor<*xf8E8M0FNU>) -> tensor<4x2x5xf32>
  return
}

// -----

func.func @f(%v0: tensor<1x4x6xf32>, %v1: tensor<1x4x6xf32>) {
  // expected-error @+1 {{expected width to be a power of two, got 6}}
  %0:2 = tosa.fft2d %v0, %v1 {inverse = true} : (tensor<1x4x6xf32>, tensor<1x4x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @f(%v0: tensor<1x4x8xf32>) {
  // expected-error @+1 {{input_width / 2 + 1, got 4}}
  %0:2 = tosa.rfft2d %v0 : (tensor<1x4x8xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  // expected-error @+1 {{expect reduced dimension size to be 1, got 3}}
  %0 = tosa.reduce_sum %v0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2x1xf32>'}}
  %0 = tosa.reduce_sum %v0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>) {
  // expected-error @+1 {{to be larger than reverse axis (1)}}
  %0 = tosa.reverse %v0 {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  // expected-error @+1 {{expected output shape '2', got '3'}}
  %0 = tosa.argmax %v0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>, %v1: tensor<4x3xf32>) {
  // expected-error @+1 {{same sizes on non-axis dimensions}}
  %0 = tosa.concat %v0, %v1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>, %v1: tensor<2x3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2x6xf32>'}}
  %0 = tosa.concat %v0, %v1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v2: tensor<1xf32>) {
  %v1 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expected 2 + 1 + 1 = 4, but got 5}}
  %0 = tosa.pad %v0, %v1, %v2 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%v0: tensor<6xf32>) {
  %v1 = tosa.const_shape {values = dense<[-1,-1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{at most one target dimension to be -1}}
  %0 = tosa.reshape %v0, %v1 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<6xf32>) {
  %v1 = tosa.const_shape {values = dense<[2,4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot reshape 6 elements into 8}}
  %0 = tosa.reshape %v0, %v1 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  %v1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{length of start is not equal to rank}}
  %0 = tosa.slice %v0, %v1, %v2 : (tensor<2x3xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<1x1xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>) {
  %v1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{positive integer or -1}}
  %0 = tosa.tile %v0, %v1 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  // expected-error @+1 {{expected valid permutation indices}}
  %0 = tosa.transpose %v0 {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x3xf32>) {
  // expected-error @+1 {{expected output tensor dim 0 to match input dim 1}}
  %0 = tosa.transpose %v0 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x7x4xf32>, %v1: tensor<3x3xi32>) {
  // expected-error @+1 {{requires indices dimension 0 to have size 2, got 3}}
  %0 = tosa.gather %v0, %v1 : (tensor<2x7x4xf32>, tensor<3x3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<2x2x4xf32>, %v1: tensor<2x3xi32>, %v2: tensor<2x3x4xf32>) {
  // expected-error @+1 {{requires dimensions K >= W}}
  %0 = tosa.scatter %v0, %v1, %v2 : (tensor<2x2x4xf32>, tensor<2x3xi32>, tensor<2x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%v0: tensor<2xi8>, %v1: tensor<256xi8>) {
  // expected-error @+1 {{dim(result, 0) = 3 doesn't match}}
  %0 = tosa.table %v0, %v1 : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%v0: tensor<3xi32>, %v1: tensor<2xi32>, %v2: tensor<3xi8>, %v3: tensor<1xi32>, %v4: tensor<1xi8>) {
  // expected-error @+1 {{for multiplier input}}
  %0 = tosa.rescale %v0, %v1, %v2, %v3, %v4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3xi32>, tensor<2xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%v0: tensor<3xi32>, %v1: tensor<3xi32>, %v2: tensor<3xi8>, %v3: tensor<1xi32>, %v4: tensor<1xi8>) {
  // expected-error @+1 {{expect i16 element type for multiplier}}
  %0 = tosa.rescale %v0, %v1, %v2, %v3, %v4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%v0: tensor<3xi16>, %v1: tensor<3xi32>, %v2: tensor<3xi8>, %v4: tensor<1xi8>) {
  %v3 = "tosa.const"() <{values = dense<5> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{expect input_zp of 0 or 32768}}
  %0 = tosa.rescale %v0, %v1, %v2, %v3, %v4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<3xi16>, tensor<3xi32>, tensor<3xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%v0: tensor<48xf32>) {
  // expected-error @+1 {{to be divisible by block_size (32)}}
  %0:2 = tosa.cast_to_block_scaled %v0 {block_size = BLOCK_SIZE_32} : (tensor<48xf32>) -> (tensor<48xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// -----

func.func @f() {
  %v0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v1 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add_shape %v0, %v1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}

// -----

func.func @f(%v0: tensor<2xf32>) {
  // expected-error @+1 {{expect axis to be in the range [0, 1), got 1}}
  %0 = tosa.dim %v0 {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %v0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v1 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{sum of the input shape ranks (3)}}
  %0 = tosa.concat_shape %v0, %v1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @f() {
  %v0 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{less than or equal to input shape rank (2), got 3}}
  %0 = tosa.slice_shape %v0, %v1, %v2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %s: !tosa.shape<1>) {
  // expected-error @+1 {{shape operand is not compile time resolvable}}
  %0 = tosa.reshape %x, %s : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

// expected-error @+1 {{invalid rank (must be >= 0): -1}}
func.func private @f(!tosa.shape<-1>)

// -----

// expected-error @+1 {{to be equal to the rank (3)}}
%0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>

// -----

// expected-error @+1 {{expected same attr/result element types}}
%0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi32>

// -----

// expected-error @+1 {{'v' has not been declared by 'tosa.variable'}}
%0 = tosa.variable_read @v : tensor<2xi8>

// -----

tosa.variable @v : tensor<3xi8>
// expected-error @+1 {{require same shapes for 'output1'}}
%0 = tosa.variable_read @v : tensor<2xi8>

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{require same element type for 'else_graph' results}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return
}

// -----

func.func @f(%x: tensor<2xi1>) {
  // expected-error @+1 {{'cond_graph' result must be a size 1 tensor}}
  %0 = tosa.while_loop (%a = %x) : (tensor<2xi1>) -> tensor<2xi1> {
    tosa.yield %a : tensor<2xi1>
  } do {
  ^bb0(%a: tensor<2xi1>):
    tosa.yield %a : tensor<2xi1>
  }
  return
}
