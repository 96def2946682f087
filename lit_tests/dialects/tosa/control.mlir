// RUN: %roundtrip

tosa.variable @count = dense<0> : tensor<i32>
tosa.variable @history {note} : tensor<?x4xf32>
func.func @variables(%arg0: tensor<2x4xf32>) -> tensor<i32> {
  tosa.variable_write @history, %arg0 : tensor<2x4xf32>
  %0 = tosa.variable_read @count : tensor<i32>
  return %0 : tensor<i32>
}

func.func @branches(%arg0: tensor<i1>, %arg1: tensor<4xf32>) -> tensor<?xf32> {
  %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<4xf32> {
    tosa.yield %arg1 : tensor<4xf32>
  } else {
    %2 = tosa.abs %arg1 : (tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %2 : tensor<4xf32>
  }
  %1 = tosa.cond_if %arg0 (%arg2 = %0) : tensor<i1> (tensor<4xf32>) -> tensor<?xf32> {
  ^bb0(%arg2: tensor<4xf32>):
    tosa.yield %arg2 : tensor<4xf32>
  } else {
  ^bb0(%arg2: tensor<?xf32>):
    tosa.yield %arg2 : tensor<?xf32>
  } {note}
  return %1 : tensor<?xf32>
}

func.func @loop(%arg0: tensor<1xi32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1:2 = tosa.while_loop (%arg2 = %arg0, %arg3 = %arg1) : (tensor<1xi32>, tensor<4xf32>) -> (tensor<1xi32>, tensor<4xf32>) {
    %2 = tosa.greater %arg2, %0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %2 : tensor<1xi1>
  } do {
  ^bb0(%arg2: tensor<1xi32>, %arg3: tensor<4xf32>):
    %2 = tosa.sub %arg2, %0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %2, %arg3 : tensor<1xi32>, tensor<4xf32>
  } attributes {note}
  return %1#1 : tensor<4xf32>
}

func.func @quantized() -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
}

func.func private @target() attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16, fft]>}
func.func private @choices() attributes {a = #tosa.prof<pro_fp>, b = #tosa.ext<mxfp>, c = #tosa.level<none>, d = #tosa.nan_mode<PROPAGATE>}
