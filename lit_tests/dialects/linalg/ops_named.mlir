// RUN: %roundtrip

// The generic form, which is compared too, shows the implied maps and bodies.
func.func @products(%arg0: memref<?xf32>, %arg1: memref<f32>, %arg2: memref<?x?xf32>, %arg3: memref<?x?x?xf32>, %arg4: memref<?x?x?x?xf32>, %arg5: memref<?x?x?x?x?xf32>, %arg6: memref<?x?xi8>, %arg7: i32, %arg8: memref<?x?xi32>, %arg9: memref<?x?x?xi8>, %arg10: memref<?x?x?xi32>, %arg11: memref<?xi1>, %arg12: memref<i1>, %arg13: memref<?xcomplex<f32>>, %arg14: memref<complex<f32>>) {
  linalg.dot ins(%arg0, %arg0 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<f32>)
  linalg.matvec ins(%arg2, %arg0 : memref<?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?xf32>)
  linalg.vecmat ins(%arg0, %arg2 : memref<?xf32>, memref<?x?xf32>) outs(%arg0 : memref<?xf32>)
  linalg.batch_matvec ins(%arg3, %arg2 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  linalg.batch_vecmat ins(%arg2, %arg3 : memref<?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  linalg.mmt4d ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
  linalg.batch_mmt4d ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
  linalg.matmul ins(%arg2, %arg2 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  linalg.batch_matmul ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
  linalg.batch_reduce_matmul ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  linalg.quantized_matmul ins(%arg6, %arg6, %arg7, %arg7 : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%arg8 : memref<?x?xi32>)
  linalg.quantized_batch_matmul ins(%arg9, %arg9, %arg7, %arg7 : memref<?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg10 : memref<?x?x?xi32>)
  linalg.dot ins(%arg11, %arg11 : memref<?xi1>, memref<?xi1>) outs(%arg12 : memref<i1>)
  linalg.dot ins(%arg13, %arg13 : memref<?xcomplex<f32>>, memref<?xcomplex<f32>>) outs(%arg14 : memref<complex<f32>>)
  return
}

// -----

#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map9 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map10 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map11 = affine_map<(d0, d1, d2) -> (d1, d0)>
func.func @products_with_their_own_maps(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi32>, %arg2: memref<?x?x?xf32>, %arg3: memref<?xf32>, %arg4: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<?x?xi8>, memref<?x?xi8>) outs(%arg1 : memref<?x?xi32>)
  linalg.batch_matmul indexing_maps = [#map3, #map4, #map5] ins(%arg2, %arg3 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
  linalg.batch_reduce_matmul indexing_maps = [#map6, #map7, #map8] ins(%arg4, %arg2 : memref<?x?xf32>, memref<?x?x?xf32>) outs(%arg4 : memref<?x?xf32>)
  linalg.contract indexing_maps = [#map9, #map10, #map11] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<?x?xi8>, memref<?x?xi8>) outs(%arg1 : memref<?x?xi32>)
  return
}

// -----

func.func @convolutions(%arg0: memref<?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?xf32>, %arg3: memref<?x?x?x?xf32>, %arg4: memref<?x?x?x?x?xf32>, %arg5: memref<?x?x?x?xi8>, %arg6: i32, %arg7: memref<?x?x?x?xi32>, %arg8: memref<?x?x?x?x?xi8>, %arg9: memref<?x?x?x?x?xi32>) {
  linalg.conv_1d ins(%arg0, %arg0 : memref<?xf32>, memref<?xf32>) outs(%arg0 : memref<?xf32>)
  linalg.conv_2d ins(%arg1, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
  linalg.conv_3d ins(%arg2, %arg2 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
  linalg.conv_1d_ncw_fcw {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg2 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
  linalg.conv_1d_nwc_wcf {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg2 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
  linalg.conv_2d_nchw_fchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?xf32>)
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?xf32>)
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?xf32>)
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg4, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?xf32>)
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg4, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?xf32>)
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg4, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?xf32>)
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg4, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?xf32>)
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg4, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?xf32>)
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg5, %arg6, %arg6 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg7 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg5, %arg6, %arg6 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg7 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg5, %arg6, %arg6 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg7 : memref<?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg8, %arg8, %arg6, %arg6 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg8, %arg8, %arg6, %arg6 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg8, %arg8, %arg6, %arg6 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf ins(%arg3, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?xf32>)
  return
}

// -----

func.func @depthwise_convolutions(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>, %arg3: memref<?x?x?x?x?xf32>, %arg4: memref<?x?x?x?x?x?xf32>, %arg5: memref<?x?x?x?xi8>, %arg6: memref<?x?x?xi8>, %arg7: i32, %arg8: memref<?x?x?x?xi32>, %arg9: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg0 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg2, %arg0 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg2, %arg0 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg2, %arg2 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?x?xf32>)
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg3, %arg2 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?x?xf32>)
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg3, %arg2 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg3 : memref<?x?x?x?x?xf32>)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg3, %arg3 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?x?x?xf32>)
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6, %arg7, %arg7 : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg8 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg5, %arg7, %arg7 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg9 : memref<?x?x?x?x?xi32>)
  return
}

// -----

func.func @pooling(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xi8>, %arg3: memref<?xi8>, %arg4: memref<?x?x?xi32>, %arg5: memref<?x?x?x?xf32>, %arg6: memref<?x?xf32>, %arg7: memref<?x?x?x?xi8>, %arg8: memref<?x?xi8>, %arg9: memref<?x?x?x?xi32>, %arg10: memref<?x?x?x?x?xf32>) {
  linalg.pooling_ncw_sum {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.pooling_ncw_max {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.pooling_nwc_sum {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.pooling_nwc_max {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.pooling_nwc_min {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg0 : memref<?x?x?xf32>)
  linalg.pooling_nwc_max_unsigned {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg4 : memref<?x?x?xi32>)
  linalg.pooling_nwc_min_unsigned {dilations = dense<5> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg4 : memref<?x?x?xi32>)
  linalg.pooling_nchw_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg5 : memref<?x?x?x?xf32>)
  linalg.pooling_nchw_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg5 : memref<?x?x?x?xf32>)
  linalg.pooling_nhwc_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg5 : memref<?x?x?x?xf32>)
  linalg.pooling_nhwc_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg5 : memref<?x?x?x?xf32>)
  linalg.pooling_nhwc_min {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg5 : memref<?x?x?x?xf32>)
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg7, %arg8 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg9 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg7, %arg8 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg9 : memref<?x?x?x?xi32>)
  linalg.pooling_ndhwc_sum {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg10, %arg0 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg10 : memref<?x?x?x?x?xf32>)
  linalg.pooling_ndhwc_max {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg10, %arg0 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg10 : memref<?x?x?x?x?xf32>)
  linalg.pooling_ndhwc_min {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg10, %arg0 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg10 : memref<?x?x?x?x?xf32>)
  return
}

// -----

func.func @elementwise(%arg0: memref<4xf32>, %arg1: memref<4xi32>, %arg2: memref<4xcomplex<f32>>, %arg3: memref<4xi1>) {
  linalg.exp ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.log ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.abs ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.ceil ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.floor ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.negf ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.reciprocal ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.round ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.sqrt ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.rsqrt ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.square ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.tanh ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.erf ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.add ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.sub ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.mul ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.div ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.add ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.sub ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.mul ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.div ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.add ins(%arg2, %arg2 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg2 : memref<4xcomplex<f32>>)
  linalg.sub ins(%arg2, %arg2 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg2 : memref<4xcomplex<f32>>)
  linalg.mul ins(%arg2, %arg2 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg2 : memref<4xcomplex<f32>>)
  linalg.div ins(%arg2, %arg2 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg2 : memref<4xcomplex<f32>>)
  linalg.max ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.min ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.max ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.min ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.div_unsigned ins(%arg1, %arg1 : memref<4xi32>, memref<4xi32>) outs(%arg1 : memref<4xi32>)
  linalg.powf ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.select ins(%arg3, %arg0, %arg0 : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @elementwise_by_kind(%arg0: memref<4xf32>, %arg1: memref<4xi1>, %arg2: memref<4xi32>, %arg3: i32) {
  linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%arg1, %arg0, %arg0 : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> indexing_maps = [#map, #map1, #map] {note} ins(%arg2, %arg3 : memref<4xi32>, i32) outs(%arg2 : memref<4xi32>)
  return
}

// -----

func.func @casts(%arg0: memref<4xi8>, %arg1: memref<4xi32>, %arg2: memref<4xindex>, %arg3: memref<4xf32>, %arg4: memref<4xf16>, %arg5: memref<4xcomplex<f32>>, %arg6: memref<4xcomplex<f64>>) {
  linalg.copy ins(%arg0 : memref<4xi8>) outs(%arg1 : memref<4xi32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<4xi8>) outs(%arg1 : memref<4xi32>)
  linalg.copy ins(%arg1 : memref<4xi32>) outs(%arg0 : memref<4xi8>)
  linalg.copy ins(%arg2 : memref<4xindex>) outs(%arg1 : memref<4xi32>)
  linalg.copy ins(%arg0 : memref<4xi8>) outs(%arg3 : memref<4xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<4xi8>) outs(%arg3 : memref<4xf32>)
  linalg.copy ins(%arg3 : memref<4xf32>) outs(%arg0 : memref<4xi8>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg3 : memref<4xf32>) outs(%arg0 : memref<4xi8>)
  linalg.copy ins(%arg4 : memref<4xf16>) outs(%arg3 : memref<4xf32>)
  linalg.copy ins(%arg3 : memref<4xf32>) outs(%arg4 : memref<4xf16>)
  linalg.copy ins(%arg0 : memref<4xi8>) outs(%arg5 : memref<4xcomplex<f32>>)
  linalg.copy ins(%arg4 : memref<4xf16>) outs(%arg5 : memref<4xcomplex<f32>>)
  linalg.copy ins(%arg6 : memref<4xcomplex<f64>>) outs(%arg5 : memref<4xcomplex<f32>>)
  return
}

// -----

func.func @fills(%arg0: f32, %arg1: memref<f32>, %arg2: vector<2xf32>, %arg3: tensor<4xvector<2xf32>>, %arg4: f64, %arg5: i32, %arg6: memref<4x4xf32>) {
  linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<f32>)
  %0 = linalg.fill {note} ins(%arg2 : vector<2xf32>) outs(%arg3 : tensor<4xvector<2xf32>>) -> tensor<4xvector<2xf32>>
  linalg.fill_rng_2d ins(%arg4, %arg4, %arg5 : f64, f64, i32) outs(%arg6 : memref<4x4xf32>)
  return
}
