// RUN: %roundtrip

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
func.func @generic(%arg0: tensor<4x8xf32>, %arg1: f32, %arg2: tensor<4xf32>, %arg3: tensor<4xindex>, %arg4: memref<4xf32>) {
  %0:2 = linalg.generic {doc = "row statistics", indexing_maps = [#map, #map1, #map2, #map2], iterator_types = ["parallel", "reduction"], library_call = "stats"} ins(%arg0, %arg1 : tensor<4x8xf32>, f32) outs(%arg2, %arg3 : tensor<4xf32>, tensor<4xindex>) attrs =  {note} {
  ^bb0(%in: f32, %in_0: f32, %out: f32, %out_1: index):
    %1 = linalg.index 1 : index
    linalg.yield %in, %1 {note} : f32, index
  } -> (tensor<4xf32>, tensor<4xindex>)
  linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} ins(%arg4 : memref<4xf32>) {
  ^bb0(%in: f32):
    linalg.yield
  }
  return
}

// -----

func.func @map(%arg0: tensor<4xf32>, %arg1: memref<4xindex>) {
  %mapped = linalg.map { arith.addf } ins(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
  %mapped_0 = linalg.map { math.exp {fastmath = #arith.fastmath<fast>} } ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) {note}
  linalg.map outs(%arg1 : memref<4xindex>)
    (%init: index) {
      %0 = linalg.index 0 : index
      linalg.yield %0 : index
    }
  return
}

// -----

func.func @reduce(%arg0: tensor<4x8xf32>, %arg1: tensor<4xf32>, %arg2: tensor<f32>) {
  %reduced = linalg.reduce { arith.addf } ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]  {note}
  %reduced_0:2 = linalg.reduce ins(%arg0, %arg0 : tensor<4x8xf32>, tensor<4x8xf32>) outs(%arg2, %arg2 : tensor<f32>, tensor<f32>) dimensions = [0, 1] 
    (%in: f32, %in_1: f32, %init: f32, %init_2: f32) {
      linalg.yield %in, %init_2 : f32, f32
    }
  return
}

// -----

func.func @transpose_and_broadcast(%arg0: tensor<2x3x4xf32>, %arg1: tensor<3x4x2xf32>, %arg2: tensor<4xf32>, %arg3: tensor<4x8xf32>) {
  %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg1 : tensor<3x4x2xf32>) permutation = [1, 2, 0]  {note}
  %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg3 : tensor<4x8xf32>) dimensions = [1]  {note}
  return
}

// -----

func.func @pack_and_unpack(%arg0: tensor<4x8xf32>, %arg1: tensor<4x4x2xf32>, %arg2: f32, %arg3: index, %arg4: tensor<?x2x3x?xf32>) {
  %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %arg1 : tensor<4x8xf32> -> tensor<4x4x2xf32>
  %pack_0 = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [3, %arg3] into %arg4 {note} : tensor<4x8xf32> -> tensor<?x2x3x?xf32>
  %unpack = linalg.unpack %pack inner_dims_pos = [1] inner_tiles = [2] into %arg0 : tensor<4x4x2xf32> -> tensor<4x8xf32>
  %unpack_1 = linalg.unpack %pack_0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [3, %arg3] into %arg0 : tensor<?x2x3x?xf32> -> tensor<4x8xf32>
  return
}

// -----

func.func @softmax(%arg0: tensor<4x8xf32>, %arg1: memref<4xf32>, %arg2: memref<?xf32>) {
  %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<4x8xf32>) outs(%arg0 : tensor<4x8xf32>) -> tensor<4x8xf32>
  linalg.softmax {note} dimension(0) ins(%arg1 : memref<4xf32>) outs(%arg2 : memref<?xf32>)
  return
}

// -----

func.func @winograd(%arg0: tensor<2x5x1x3xf32>, %arg1: tensor<6x1x3x2xf32>, %arg2: tensor<2x10x?x3xf32>, %arg3: tensor<6x6x2x?x2x3xf32>, %arg4: tensor<4x1x3x5x2x7xf32>, %arg5: tensor<2x6x5x7xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_5) ins(%arg0 : tensor<2x5x1x3xf32>) outs(%arg1 : tensor<6x1x3x2xf32>) -> tensor<6x1x3x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg2 : tensor<2x10x?x3xf32>) outs(%arg3 : tensor<6x6x2x?x2x3xf32>) -> tensor<6x6x2x?x2x3xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%arg4 : tensor<4x1x3x5x2x7xf32>) outs(%arg5 : tensor<2x6x5x7xf32>) -> tensor<2x6x5x7xf32>
  return
}

// -----

func.func @attributes() {
  "other.op"() {a = #linalg.unary_fn<exp>, b = #linalg.binary_fn<powf>, c = #linalg.ternary_fn<select>, d = #linalg.iterator_type<reduction>} : () -> ()
  return
}
