// RUN: %errors

// expected-error @+1 {{illegal storage type size: 64}}
func.func private @f(!quant.uniform<i64:f32, 1.0>)

// -----

// expected-error @+1 {{illegal storage type prefix}}
func.func private @f(!quant.uniform<x8:f32, 1.0>)

// -----

// expected-error @+1 {{illegal storage type minimum: -1}}
func.func private @f(!quant.uniform<u8<-1:4>:f32, 1.0>)

// -----

// expected-error @+1 {{illegal storage type maximum: 8}}
func.func private @f(!quant.uniform<i4<0:8>:f32, 1.0>)

// -----

// expected-error @+1 {{illegal storage min and storage max: (3:3)}}
func.func private @f(!quant.any<i8<3:3>>)

// -----

// expected-error @+1 {{out of expressed type range}}
func.func private @f(!quant.uniform<i8:f16, 1.0e6>)

// -----

// expected-note @+2 {{add a trailing dot}}
// expected-error @+1 {{unexpected decimal integer literal}}
func.func private @f(!quant.uniform<i8:f32, 1>)

// -----

// expected-error @+1 {{illegal quantized dimension: -1}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error @+1 {{illegal block size: 0}}
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)

// -----

// expected-error @+1 {{ranks are not consistent}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>)

// -----

// expected-error @+1 {{illegal min and max}}
func.func private @f(!quant.calibrated<f32<2.0:1.0>>)

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{both scalars or both tensors}}
  quant.qcast %x : tensor<2xf32> to tensor<3x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{expected to match float type}}
  quant.qcast %x : f16 to !quant.uniform<i8:f32, 1.0>
  return
}

// -----

func.func @f(%x: !quant.uniform<i8:f32, 1.0>) {
  // expected-error @+1 {{expected to match integer type}}
  quant.scast %x : !quant.uniform<i8:f32, 1.0> to i4
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{input must be integer and result must be quantized}}
  quant.scast %x : i8 to i8
  return
}

// -----

func.func @f(%x: !quant.uniform<i8:f32:0, {1.0}>) {
  // expected-error @+1 {{scalar types may not use per-axis}}
  quant.dcast %x : !quant.uniform<i8:f32:0, {1.0}> to f32
  return
}

// -----

func.func @f(%x: tensor<1xf32>) {
  // expected-error @+1 {{must be less than tensor rank}}
  quant.qcast %x : tensor<1xf32> to tensor<1x!quant.uniform<i8:f32:1, {1.0}>>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{does not match number of scales}}
  quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:0, {1.0}>>
  return
}

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{must be divisible}}
  quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:{0:2}, {1.0}>>
  return
}

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{Rank of scales 1}}
  quant.qcast %x : tensor<2x2xf32> to tensor<2x2x!quant.uniform<i8:f32:{0:2}, {1.0}>>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{of scales tensor at axis 0}}
  quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:2}, {1.0}>>
  return
}

// -----

func.func @f(%x: tensor<*xf32>) {
  // expected-error @+1 {{must be ranked}}
  quant.qcast %x : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{0:2}, {1.0}>>
  return
}
