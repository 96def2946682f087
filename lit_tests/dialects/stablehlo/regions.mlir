// RUN: %roundtrip --reference=torch-mlir

func.func @reductions(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>, %arg2: tensor<3xf32>, %arg3: tensor<3xi32>, %arg4: tensor<i32>) {
  %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [0] {note} : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
  %1 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0, 1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<f64>
   reducer(%arg5: tensor<f64>, %arg6: tensor<f64>)  {
    %7 = stablehlo.add %arg5, %arg6 : tensor<f64>
    stablehlo.return %7 : tensor<f64>
  }
  %2:2 = stablehlo.reduce(%arg2 init: %arg1), (%arg3 init: %arg4) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%arg5: tensor<f32>, %arg7: tensor<f32>) (%arg6: tensor<i32>, %arg8: tensor<i32>)  {
    stablehlo.return %arg5, %arg8 : tensor<f32>, tensor<i32>
  }
  %3 = "stablehlo.reduce_window"(%arg0, %arg1) <{padding = dense<[[0, 0], [1, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %7 = stablehlo.maximum %arg5, %arg6 : tensor<f32>
    stablehlo.return %7 : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  %4 = "stablehlo.select_and_scatter"(%arg0, %3, %arg1) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %7 = stablehlo.compare LT, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %7 : tensor<i1>
  }, {
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %7 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %7 : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
  %5 = "stablehlo.map"(%arg2, %arg2) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %7 = stablehlo.compare LT, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %7 : tensor<i1>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %6 = "stablehlo.sort"(%arg0) <{is_stable = true}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %7 = stablehlo.compare LT, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %7 : tensor<i1>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

func.func @control(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<3xf32>, %arg3: tensor<?xf32>) {
  %0 = "stablehlo.if"(%arg0) ({
    stablehlo.return %arg2 : tensor<3xf32>
  }, {
    stablehlo.return %arg3 : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  "stablehlo.case"(%arg1) ({
    stablehlo.return 
  }, {
    stablehlo.return 
  }, {
    stablehlo.return 
  }) : (tensor<i32>) -> ()
  %1:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg2) : tensor<i1>, tensor<3xf32> attributes {note}
  cond {
    stablehlo.return %iterArg : tensor<i1>
  } do {
    %2 = stablehlo.not %iterArg : tensor<i1>
    stablehlo.return %2, %iterArg_0 : tensor<i1>, tensor<3xf32>
  }
  stablehlo.while()
  cond {
    stablehlo.return %arg0 : tensor<i1>
  } do {
    stablehlo.return 
  }
  return
}

func.func @passing_on(%arg0: tensor<f32>, %arg1: !stablehlo.token) {
  %0 = stablehlo.tuple %arg0, %arg1 : tuple<tensor<f32>, !stablehlo.token>
  %1 = stablehlo.get_tuple_element %0[1] : (tuple<tensor<f32>, !stablehlo.token>) -> !stablehlo.token
  %2 = stablehlo.tuple  : tuple<>
  %3:2 = stablehlo.optimization_barrier %arg0, %arg1 : tensor<f32>, !stablehlo.token
  stablehlo.optimization_barrier()
  return
}
