module {
  func.func private @dtypes() attributes {irtext.values = [#irtext.dtype<float8_e5m3fnu>]}
  func.func @model(%arg0: tensor<4x4xf32>, %arg1: !torch.vtensor<[2,?],f16>) -> tensor<4x4x!quant.uniform<i8:f32, 5.000000e-01:1>> {
    %cst = stablehlo.constant dense_resource<w> : tensor<1xf32>
    %0 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = tosa.abs %0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = torch.aten.relu %arg1 : !torch.vtensor<[2,?],f16> -> !torch.vtensor<[2,?],f16>
    %3 = quant.qcast %1 : tensor<4x4xf32> to tensor<4x4x!quant.uniform<i8:f32, 5.000000e-01:1>>
    return %3 : tensor<4x4x!quant.uniform<i8:f32, 5.000000e-01:1>>
  }
  sdy.mesh @mesh = <["x"=2]>
  gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
    llvm.func @head(%arg0: !llvm.ptr) -> !llvm.struct<"pair", (i32, ptr)> {
      %0 = llvm.load %arg0 : !llvm.ptr -> !llvm.struct<"pair", (i32, ptr)>
      llvm.return %0 : !llvm.struct<"pair", (i32, ptr)>
    }
  }
}

{-#
  dialect_resources: {
    builtin: {
      w: "0x040000000000803F"
    }
  }
#-}

