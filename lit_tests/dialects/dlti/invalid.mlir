// RUN: %errors

// expected-error @+1 {{repeated DLTI key}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1, "a" = 2>} {}

// -----

// expected-error @+1 {{empty string as DLTI key}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"" = 1>} {}

// -----

// expected-error @+1 {{either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @+1 {{unknown data layout entry name}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

// expected-error @+1 {{expected integer attribute}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

// expected-error @+1 {{expected a dense i64 elements attribute}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----

// expected-error @+1 {{expected 1 or 2 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{preferred alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{unexpected data layout for a built-in type}}
module attributes {dlti.dl_spec = #dlti.dl_spec<none = 1>} {}

// -----

// expected-error @+1 {{does not support it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!quant.any<i8> = 1>} {}

// -----

// expected-error @+1 {{is expected to be a #dlti.map attribute}}
module attributes {dlti.map = 1} {}

// -----

// expected-error @+1 {{not supported by dialect}}
module attributes {dlti.other} {}

// -----

// expected-error @+1 {{no DLTI entries provided}}
module attributes {a.b = #dlti.target_device_spec<>} {}

// -----

// expected-error @+1 {{is not a DLTI device spec}}
module attributes {a.b = #dlti.target_system_spec<"CPU" = 1>} {}

// -----

// expected-note @+1 {{enclosing op with data layout}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", "a.b" = 1>} {}
  // expected-error @+1 {{data layout does not combine with layouts of enclosing ops}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}

// -----

// expected-error @+1 {{unknown data layout entry name: dlti.colour}}
gpu.module @kernels attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}
