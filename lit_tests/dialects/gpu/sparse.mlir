// RUN: %roundtrip

func.func @formats(%arg0: index, %arg1: memref<?xi32>, %arg2: memref<?xf32>, %arg3: memref<16x32xf16>) {
  %0 = gpu.wait async
  %spmat, %asyncToken = gpu.create_coo async [%0] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xi32>, memref<?xi32>, memref<?xf32>
  %spmat_0 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xi32>, memref<?xf32>
  %spmat_1 = gpu.create_csr [%asyncToken] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xi32>, memref<?xi32>, memref<?xf32>
  %spmat_2, %asyncToken_3 = gpu.create_csc async %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 {note} : memref<?xi32>, memref<?xi32>, memref<?xf32>
  %spmat_4, %asyncToken_5 = gpu.create_bsr async [%asyncToken_3] %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xi32>, memref<?xi32>, memref<?xf32>
  %spMat, %asyncToken_6 = gpu.create_2to4_spmat async [%asyncToken_5]{ PRUNE_AND_CHECK} %arg0, %arg0, %arg3 : memref<16x32xf16>
  %spMat_7 = gpu.create_2to4_spmat { NONE} %arg0, %arg0, %arg3 : memref<16x32xf16>
  %dnTensor, %asyncToken_8 = gpu.create_dn_tensor async [%asyncToken_6] %arg2, %arg0, %arg0 : index, index into memref<?xf32>
  %rows, %cols, %nnz, %asyncToken_9 = gpu.spmat_get_size async [%asyncToken_8] %spmat_1
  %1 = gpu.set_csr_pointers async [%asyncToken_9] %spmat_1, %arg1, %arg1, %arg2 : memref<?xi32>, memref<?xi32>, memref<?xf32>
  %2 = gpu.destroy_dn_tensor async [%1] %dnTensor
  gpu.destroy_sp_mat  %spmat
  return
}

func.func @products(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: memref<?xi8>, %arg3: !gpu.async.token) {
  %bufferSz, %asyncToken = gpu.spmv_buffer_size async [%arg3] %arg0{ TRANSPOSE}, %arg1, %arg1 into f32
  gpu.spmv  %arg0, %arg1, %arg1, %arg2 : memref<?xi8> into f32
  %bufferSzs:3, %asyncToken_0 = gpu.spmm_buffer_size async [%asyncToken] %arg0, %arg1{ CONJUGATE_TRANSPOSE}, %arg1 : index, index, index into f16
  %0 = gpu.spmm async [%asyncToken_0] %arg0{ TRANSPOSE}, %arg1, %arg1, %arg2, %arg2, %arg2 : memref<?xi8>, memref<?xi8>, memref<?xi8> into f16
  %bufferSz_1 = gpu.sddmm_buffer_size  %arg1, %arg1{ TRANSPOSE}, %arg0 into f64
  %1 = gpu.sddmm async [%0] %arg1, %arg1, %arg0, %arg2 {note} : memref<?xi8> into f64
  %desc, %asyncToken_2 = gpu.spgemm_create_descr async [%1]
  %bufferSzNew, %asyncToken_3 = gpu.spgemm_work_estimation_or_compute async [%asyncToken_2]{ WORK_ESTIMATION} %arg0, %arg0{ TRANSPOSE}, %arg0, %desc, %bufferSz, %arg2 : f32 into memref<?xi8>
  %2 = gpu.spgemm_copy async [%asyncToken_3] %arg0, %arg0, %arg0, %desc : f32
  gpu.spgemm_destroy_descr  %desc
  return
}
