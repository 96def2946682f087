// RUN: %roundtrip --reference=torch-mlir --no-reference

// The exporters print these so that something is lost, or so that they cannot read them back.

func.func @loop_forgets_a_size(%arg0: tensor<i1>, %arg1: tensor<3xf32>) {
  %0 = "stablehlo.while"(%arg1) ({
  ^bb0(%iterArg: tensor<?xf32>):
    stablehlo.return %arg0 : tensor<i1>
  }, {
  ^bb0(%iterArg: tensor<?xf32>):
    stablehlo.return %iterArg : tensor<?xf32>
  }) : (tensor<3xf32>) -> tensor<?xf32>
  return
}
func.func @step_has_an_attribute(%arg0: tensor<3xf32>, %arg1: tensor<f32>) {
  %0 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
   reducer(%arg2: tensor<f32>, %arg3: tensor<f32>)  {
    %1 = stablehlo.add %arg2, %arg3 {note} : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }
  return
}
func.func @slice_of_a_scalar(%arg0: tensor<f32>) {
  %0 = stablehlo.dynamic_slice %arg0, sizes = [] : (tensor<f32>) -> tensor<f32>
  return
}
func.func private @no_layout() attributes {a = #stablehlo.conv<raw input_batch_dimension = 5>}
