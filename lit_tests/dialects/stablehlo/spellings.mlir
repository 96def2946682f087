// RUN: %roundtrip --reference=torch-mlir

// CHECK:  func.func private @long_bounds(tensor<?x2xf32, #stablehlo.bounds<7, ?>>)
func.func private @long_bounds(tensor<?x2xf32, #stablehlo.type_extensions<bounds = [7, ?]>>)

// CHECK:  func.func private @any_order() attributes {a = #stablehlo.gather<offset_dims = [1], index_vector_dim = 2>}
func.func private @any_order() attributes {
  a = #stablehlo.gather<index_vector_dim = 2, start_index_map = [], offset_dims = [1],>
}

// CHECK:  func.func private @raw() attributes {a = #stablehlo.conv<[f, b]x[i, o]->[b, f]>}
func.func private @raw() attributes {
  a = #stablehlo.conv<raw
    input_batch_dimension = 1, kernel_output_feature_dimension = 1, output_feature_dimension = 1>
}

func.func @short_forms(%x: tensor<3xf32>, %s: tensor<f32>) {
  // CHECK:    %0 = stablehlo.negate %arg0 : tensor<3xf32>
  %0 = stablehlo.negate %x : (tensor<3xf32>) -> tensor<3xf32>
  // CHECK:    %1 = stablehlo.slice %arg0 [0:3] : (tensor<3xf32>) -> tensor<3xf32>
  %1 = stablehlo.slice %x [0:3:1] : (tensor<3xf32>) -> tensor<3xf32>
  // CHECK:    stablehlo.custom_call @f() : () -> ()
  stablehlo.custom_call @f() {api_version = 1 : i32, has_side_effect = false} : () -> ()
  // CHECK:    %2 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %2 = stablehlo.reduce(%x init: %s) across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }
  return
}
