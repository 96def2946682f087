// RUN: %roundtrip

func.func @elementwise(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi32>, %arg2: tensor<2x3xi1>, %arg3: tensor<1x3xf32>, %arg4: tensor<2x1xi32>, %arg5: tensor<2x3xi8>) {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.abs %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tosa.ceil %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tosa.exp %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = tosa.floor %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = tosa.log %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = tosa.reciprocal %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %9 = tosa.rsqrt %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %10 = tosa.erf %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %11 = tosa.sigmoid %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %12 = tosa.tanh %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %13 = tosa.cos %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = tosa.sin %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %15 = tosa.identity %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %16 = tosa.bitwise_not %arg1 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %17 = tosa.clz %arg1 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %18 = tosa.logical_not %arg2 : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %19 = tosa.add %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %20 = tosa.sub %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %21 = tosa.pow %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %22 = tosa.minimum %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %23 = tosa.maximum %arg0, %arg3 {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %24 = tosa.bitwise_and %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %25 = tosa.bitwise_or %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %26 = tosa.bitwise_xor %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %27 = tosa.logical_left_shift %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %28 = tosa.logical_right_shift %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %29 = tosa.intdiv %arg1, %arg4 : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %30 = tosa.arithmetic_right_shift %arg1, %arg4 {round = true} : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %31 = tosa.logical_and %arg2, %arg2 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %32 = tosa.logical_or %arg2, %arg2 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %33 = tosa.logical_xor %arg2, %arg2 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %34 = tosa.equal %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %35 = tosa.greater %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %36 = tosa.greater_equal %arg0, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %37 = tosa.select %arg2, %arg0, %arg3 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %38 = tosa.mul %arg0, %arg3, %0 : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %39 = tosa.mul %arg5, %arg5, %1 : (tensor<2x3xi8>, tensor<2x3xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  %40 = tosa.negate %arg5, %1, %0 : (tensor<2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %41 = tosa.negate %arg0, %2, %2 : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  %42 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %43 = tosa.clamp %arg5 {max_val = 5 : i8, min_val = -3 : i8} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

func.func @windows(%arg0: tensor<1x8x8x3xf32>, %arg1: tensor<6x3x3x3xf32>, %arg2: tensor<6xf32>, %arg3: tensor<1x8x8x3xi8>, %arg4: tensor<6x3x3x3xi8>, %arg5: tensor<1xi32>, %arg6: tensor<3x3x3x2xf32>, %arg7: tensor<1x5x8x8x3xf32>, %arg8: tensor<6x2x3x3x3xf32>) {
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.const_shape  {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %4 = tosa.const_shape  {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %5 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  %7 = tosa.conv2d %arg3, %arg4, %arg5, %1, %2 {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xi8>, tensor<6x3x3x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x6x6xi32>
  %8 = tosa.depthwise_conv2d %arg0, %arg6, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  %9 = tosa.conv3d %arg7, %arg8, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x5x8x8x3xf32>, tensor<6x2x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6x6xf32>
  %10 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, out_pad = array<i64: -1, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x10x6xf32>
  %11 = tosa.avg_pool2d %arg0, %0, %0 {acc_type = f32, kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x8x3xf32>
  %12 = tosa.avg_pool2d %arg3, %1, %2 {acc_type = i32, kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x8x3xi8>
  %13 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>) -> tensor<1x4x8x3xf32>
  %14 = tosa.resize %arg0, %3, %4, %5 {mode = BILINEAR} : (tensor<1x8x8x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16x16x3xf32>
  return
}

func.func @products(%arg0: tensor<1x2x3xf32>, %arg1: tensor<1x3x5xf32>, %arg2: tensor<1x2x3xi8>, %arg3: tensor<1x3x5xi8>, %arg4: tensor<4x2x64xf8E5M2>, %arg5: tensor<4x2x2xf8E8M0FNU>, %arg6: tensor<1x5x64xf8E5M2>, %arg7: tensor<1x5x2xf8E8M0FNU>, %arg8: tensor<3x4x8xf32>) {
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.matmul %arg0, %arg1, %0, %0 : (tensor<1x2x3xf32>, tensor<1x3x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x5xf32>
  %4 = tosa.matmul %arg2, %arg3, %1, %2 : (tensor<1x2x3xi8>, tensor<1x3x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x5xi32>
  %5 = tosa.matmul_t_block_scaled %arg4, %arg5, %arg6, %arg7 {block_size = BLOCK_SIZE_32} : (tensor<4x2x64xf8E5M2>, tensor<4x2x2xf8E8M0FNU>, tensor<1x5x64xf8E5M2>, tensor<1x5x2xf8E8M0FNU>) -> tensor<4x2x5xf32>
  %output_real, %output_imag = tosa.fft2d %arg8, %arg8 {inverse = false} : (tensor<3x4x8xf32>, tensor<3x4x8xf32>) -> (tensor<3x4x8xf32>, tensor<3x4x8xf32>)
  %output_real_0, %output_imag_1 = tosa.rfft2d %arg8 : (tensor<3x4x8xf32>) -> (tensor<3x4x5xf32>, tensor<3x4x5xf32>)
  return
}

func.func @reductions(%arg0: tensor<2x3xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x4xf32>) {
  %0 = tosa.reduce_all %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  %1 = tosa.reduce_any %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  %2 = tosa.reduce_min %arg1 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %3 = tosa.reduce_product %arg1 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %4 = tosa.reduce_sum %arg1 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %5 = tosa.reduce_max %arg1 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %6 = tosa.reverse %arg1 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = tosa.argmax %arg1 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %8 = tosa.concat %arg1, %arg2, %arg1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x3xf32>) -> tensor<2x10xf32>
  return
}

func.func @layout(%arg0: tensor<2x3xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<2x3x4xf32>, %arg3: tensor<2x7x4xf32>, %arg4: tensor<2x3xi32>) {
  %0 = tosa.const_shape  {values = dense<[1, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.const_shape  {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape  {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %4 = tosa.const_shape  {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  %5 = tosa.const_shape  {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.const_shape  {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.pad %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x7xf32>
  %8 = tosa.reshape %arg0, %2 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %9 = tosa.reshape %arg1, %3 : (tensor<1x1xf32>, !tosa.shape<0>) -> tensor<f32>
  %10 = tosa.reshape %arg0, %4 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %11 = tosa.slice %arg0, %5, %6 : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  %12 = tosa.tile %arg0, %6 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x6xf32>
  %13 = tosa.transpose %arg2 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %14 = tosa.gather %arg3, %arg4 : (tensor<2x7x4xf32>, tensor<2x3xi32>) -> tensor<2x3x4xf32>
  %15 = tosa.scatter %arg3, %arg4, %arg2 : (tensor<2x7x4xf32>, tensor<2x3xi32>, tensor<2x3x4xf32>) -> tensor<2x7x4xf32>
  return
}

func.func @conversions(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi8>, %arg2: tensor<256xi8>, %arg3: tensor<2x3xi32>, %arg4: tensor<3xi32>, %arg5: tensor<3xi8>, %arg6: tensor<2x3xi16>, %arg7: tensor<1xi16>, %arg8: tensor<1xi8>, %arg9: tensor<2x64xf4E2M1FN>, %arg10: tensor<2x2xf8E8M0FNU>, %arg11: tensor<2x64xf32>) {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %4 = tosa.cast %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi8>
  %5 = tosa.table %arg1, %arg2 : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x3xi8>
  %6 = tosa.rescale %arg3, %arg4, %arg5, %0, %1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %7 = tosa.rescale %arg6, %arg7, %arg8, %2, %3 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2x3xi16>, tensor<1xi16>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<2x3xi16>
  %8 = tosa.apply_scale %arg4, %arg4, %arg5 {rounding_mode = INEXACT_ROUND} : (tensor<3xi32>, tensor<3xi32>, tensor<3xi8>) -> tensor<3xi32>
  %9 = tosa.cast_from_block_scaled %arg9, %arg10 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32>
  %output_data, %output_scale = tosa.cast_to_block_scaled %arg11 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>)
  %10:2 = tosa.custom %arg0 {domain_name = "acme", implementation_attrs = "", operator_name = "histogram"} : (tensor<2x3xf32>) -> (tensor<3xi32>, tensor<3xi8>)
  return
}

func.func @shapes(%arg0: tensor<2x3xf32>) {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape  {values = dense<5> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.const_shape  {values = dense<[8, 6, 5]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %4 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %7 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %8 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %9 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %10 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %11 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %12 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %13 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %14 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  %15 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  %16 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  %17 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %18 = tosa.concat_shape %0, %2 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %19 = tosa.slice_shape %3, %4, %5 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}
