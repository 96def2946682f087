// RUN: %errors --no-reference --load-dialect=%S/../../../examples/raster_dialect

// expected-error @+1 {{failed to verify 'pixelType': 8-bit signless integer or 32-bit float}}
func.func private @wide(!raster.image<f64>)

// -----

// expected-error @+1 {{unknown type `picture` in dialect `raster`}}
func.func private @misnamed(!raster.picture<f32>)

// -----

func.func @no_pass(%x: !raster.image<i8>) {
  // expected-error @+1 {{attribute 'passes' failed to satisfy constraint}}
  %y = raster.blur %x with <1> {passes = 0 : i32} : <i8>
  return
}

// -----

func.func @other_pixel(%x: !raster.image<i8>) {
  // expected-error @+1 {{the type of 'pixel' follows from 'image'}}
  %y = "raster.sample"(%x) <{static_position = array<i64>}> : (!raster.image<i8>) -> f32
  return
}

// -----

func.func @no_image(%x: f32) {
  // expected-error @+1 {{operand #0 must be an image, but got 'f32'}}
  %y = "raster.rotate"(%x) <{degrees = 90 : i32}> : (f32) -> f32
  return
}

// -----

func.func @outside() {
  // expected-error @+1 {{expects parent op 'raster.pipeline'}}
  raster.emit
}

// -----

raster.pipeline @lacks_a_piece : (!raster.image<i8>) -> () {
^bb0(%x: !raster.image<i8>):
  // expected-error @+1 {{the custom form of 'raster.rotate' needs the directive custom<Turn>}}
  %y = rotate %x 90 degrees : <i8>
  emit
}

// -----

// expected-error @+1 {{expected #raster.border to be one of: zero, clamp, mirror}}
module attributes {raster.edge = #raster.border<wrap>} {}
