// RUN: %roundtrip

func.func private @types(!quant.any<u4>, !quant.any<i8<-3:3>:f32>, !quant.calibrated<f32<-0.998:1.250000e+00>>, !quant.uniform<u8<1:254>:f16:1, {1.000000e-01:3,2.000000e+00}>, !quant.uniform<i32:f32, 9.9999999999999998E-13>)
func.func @casts(%arg0: f32, %arg1: tensor<2x4xf32>) {
  %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8:f32, 5.000000e-01:-2>
  %1 = quant.scast %0 : !quant.uniform<i8:f32, 5.000000e-01:-2> to i8
  %2 = quant.dcast %0 : !quant.uniform<i8:f32, 5.000000e-01:-2> to f32
  %3 = quant.qcast %arg1 : tensor<2x4xf32> to tensor<2x4x!quant.uniform<u8:f32:{0:1, 1:2}, {{1.000000e-01:3, 2.000000e+00}, {1.000000e+00, 4.000000e+00:100}}>>
  return
}
