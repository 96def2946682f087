// RUN: %roundtrip

func.func @creation(%arg0: index, %arg1: f32, %arg2: tensor<2x?xf32>, %arg3: tensor<3x4xf32>) {
  %0 = tensor.empty() : tensor<f32>
  %1 = tensor.empty(%arg0, %arg0) {note} : tensor<?x3x?xi8, "encoding">
  %splat = tensor.splat %arg1 : tensor<5xf32>
  %splat_0 = tensor.splat %arg1[%arg0] : tensor<5x?xf32>
  %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2x1xindex>
  %from_elements_1 = tensor.from_elements  : tensor<0xf32>
  %concat = tensor.concat dim(0) %arg2, %arg3 : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  %concat_2 = tensor.concat dim(1) %arg2, %arg2 : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<?x9xf32>
  %generated = tensor.generate %arg0 {
  ^bb0(%arg4: index, %arg5: index):
    tensor.yield %arg4 : index
  } {note} : tensor<?x2xindex>
  %generated_3 = tensor.generate  {
    tensor.yield %arg1 : f32
  } : tensor<f32>
  %padded = tensor.pad %arg3 low[1, %arg0] high[2, 0] {
  ^bb0(%arg4: index, %arg5: index):
    tensor.yield %arg1 : f32
  } : tensor<3x4xf32> to tensor<6x?xf32>
  %padded_4 = tensor.pad %arg2 nofold low[0, 0] high[-1, %arg0] {
  ^bb0(%arg4: index, %arg5: index):
    tensor.yield %arg1 {note} : f32
  } : tensor<2x?xf32> to tensor<1x7xf32>
  return
}

func.func @elements(%arg0: index, %arg1: f32, %arg2: tensor<5x6xf32>, %arg3: tensor<f32>, %arg4: tensor<3x1xi32>) {
  %extracted = tensor.extract %arg2[%arg0, %arg0] : tensor<5x6xf32>
  %extracted_0 = tensor.extract %arg3[] : tensor<f32>
  %inserted = tensor.insert %arg1 into %arg2[%arg0, %arg0] : tensor<5x6xf32>
  %gather = tensor.gather %arg2[%arg4] gather_dims([1]) : (tensor<5x6xf32>, tensor<3x1xi32>) -> tensor<3x5x1xf32>
  %gather_1 = tensor.gather %arg2[%arg4] gather_dims([0]) unique : (tensor<5x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
  %scatter = tensor.scatter %gather into %arg2[%arg4] scatter_dims([1]) unique : (tensor<3x5x1xf32>, tensor<5x6xf32>, tensor<3x1xi32>) -> tensor<5x6xf32>
  return
}

func.func @shapes(%arg0: index, %arg1: tensor<6x?xf32>, %arg2: tensor<*xf32>, %arg3: tensor<f32>, %arg4: tensor<3xindex>, %arg5: tensor<?xi64>) {
  %dim = tensor.dim %arg1, %arg0 : tensor<6x?xf32>
  %dim_0 = tensor.dim {note} %arg2, %arg0 : tensor<*xf32>
  %rank = tensor.rank %arg2 : tensor<*xf32>
  %cast = tensor.cast %arg1 : tensor<6x?xf32> to tensor<?x2xf32>
  %cast_1 = tensor.cast %arg2 : tensor<*xf32> to tensor<f32>
  %0 = tensor.bitcast %arg1 : tensor<6x?xf32> to tensor<6x?xui32>
  %reshape = tensor.reshape %arg1(%arg4) : (tensor<6x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %reshape_2 = tensor.reshape %arg1(%arg5) : (tensor<6x?xf32>, tensor<?xi64>) -> tensor<*xf32>
  %expanded = tensor.expand_shape %arg1 [[0, 1], [2]] output_shape [2, 3, %arg0] : tensor<6x?xf32> into tensor<2x3x?xf32>
  %collapsed = tensor.collapse_shape %expanded [[0], [1, 2]] : tensor<2x3x?xf32> into tensor<2x?xf32>
  %expanded_3 = tensor.expand_shape %arg3 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %collapsed_4 = tensor.collapse_shape %expanded_3 [] : tensor<1x1xf32> into tensor<f32>
  return
}

func.func @slices(%arg0: index, %arg1: tensor<6x?xf32>) {
  %extracted_slice = tensor.extract_slice %arg1[1, %arg0] [3, %arg0] [2, %arg0] : tensor<6x?xf32> to tensor<3x?xf32>
  %extracted_slice_0 = tensor.extract_slice %arg1[5, 0] [1, 7] [1, 1] : tensor<6x?xf32> to tensor<7xf32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, 0] [3, %arg0] [1, 1] : tensor<3x?xf32> into tensor<6x?xf32>
  %0 = scf.forall (%arg2) in (6) shared_outs(%arg3 = %arg1) -> (tensor<6x?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice_0 into %arg3[%arg2, 0] [1, 7] [1, 1] : tensor<7xf32> into tensor<6x?xf32>
    }
  }
  return
}
