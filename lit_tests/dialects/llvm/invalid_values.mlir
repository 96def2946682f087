// RUN: %errors

// expected-error @+1 {{expected integer value}}
func.func private @f(!llvm.ptr<f32>)

// -----

// expected-error @+1 {{invalid array element type}}
func.func private @f(!llvm.array<2 x void>)

// -----

// expected-error @+1 {{invalid function result type}}
func.func private @f(!llvm.func<label ()>)

// -----

// expected-error @+1 {{unknown LLVM type: vec}}
func.func private @f(!llvm.struct<(vec)>)

// -----

// expected-error @+1 {{only identified structs can be opaque}}
func.func private @f(!llvm.struct<opaque>)

// -----

// expected-error @+1 {{already used with a different body}}
func.func private @f(!llvm.struct<"a", (i32)>, !llvm.struct<"a", (i64)>)

// -----

// expected-error @+1 {{redeclaring defined struct as opaque}}
func.func private @f(!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>)

// -----

// expected-error @+1 {{already used for an enclosing struct}}
func.func private @f(!llvm.struct<"a", (struct<"a", ()>)>)

// -----

// expected-error @+1 {{only allowed in a recursive struct}}
func.func private @f(!llvm.struct<"a", (!llvm.struct<"a">)>, !llvm.struct<"a">)

// -----

// expected-error @+1 {{invalid debug info tag name}}
"user.op"() {a = #llvm.di_basic_type<tag = DW_TAG_basic, name = "int">} : () -> ()

// -----

// expected-error @+1 {{invalid kind of attribute}}
"user.op"() {a = #llvm.di_label<scope = #llvm.di_null_type>} : () -> ()

// -----

// expected-error @+1 {{missing required parameter: scope}}
"user.op"() {a = #llvm.di_label<name = "done">} : () -> ()

// -----

// expected-error @+1 {{id of an alias scope}}
"user.op"() {a = #llvm.alias_scope<id = 1, domain = <id = "d">>} : () -> ()

// -----

// expected-error @+1 {{must start with '+' or '-'}}
"user.op"() {a = #llvm.target_features<["sse"]>} : () -> ()

// -----

// expected-error @+1 {{expects an array}}
"user.op"() {a = #llvm.mlir.module_flag<max, "CG Profile", 1>} : () -> ()

// -----

// expected-error @+1 {{power of two times the byte width}}
module attributes {llvm.data_layout = "e-i64:48"} {}

// -----

// expected-error @+1 {{at least as large as ABI alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 32]> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{attached to non-pointer LLVM type}}
func.func private @f(i32 {llvm.noalias})

// -----

// expected-error @+1 {{should be a type attribute}}
func.func private @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @+1 {{is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.readonly})

// -----

// expected-error @+1 {{invalid data layout descriptor}}
module attributes {llvm.data_layout = "e-S0"} {}

// -----

// expected-error @+1 {{address space 0 cannot be unstable}}
module attributes {llvm.data_layout = "pu:64:64"} {}

// -----

// expected-error @+1 {{predefined address space names}}
module attributes {llvm.data_layout = "p5(A):32:32"} {}

// -----

// expected-error @+1 {{address space name `near` already used}}
module attributes {llvm.data_layout = "p1(near):16:16-p2(near):32:32"} {}
