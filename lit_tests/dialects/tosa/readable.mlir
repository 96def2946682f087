// mlir-opt prints these in forms that it cannot read, or that lose a part.
// RUN: %roundtrip --no-reference

"tosa.variable"() <{initial_value = dense<1> : tensor<2xi8>, sym_name = "grows", type = i8, var_shape = dense<-1> : tensor<1xindex>}> : () -> ()
func.func @modes(%arg0: tensor<2xf32>) attributes {level = #tosa.level<"8k">, version = #tosa.specification_version<"1.0">} {
  %0 = "tosa.maximum"(%arg0, %arg0) <{nan_mode = #tosa.nan_mode<IGNORE>}> {other = #tosa.resize_mode<BILINEAR>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.minimum"(%arg0, %arg0) <{nan_mode = #tosa.nan_mode<IGNORE>}> {"two words"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
func.func @loop(%arg0: tensor<1xi1>) {
  %0 = "tosa.while_loop"(%arg0) ({
  ^bb0(%arg1: tensor<?xi1>):
    tosa.yield %arg1 : tensor<?xi1>
  }, {
  ^bb0(%arg1: tensor<1xi1>):
    tosa.yield %arg1 : tensor<1xi1>
  }) : (tensor<1xi1>) -> tensor<1xi1>
  return
}
