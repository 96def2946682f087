// RUN: %roundtrip

func.func private @plain(!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.ppc_fp128)
func.func private @pointers(!llvm.ptr, !llvm.ptr<3>, vector<4x!llvm.ptr<1>>)
func.func private @functions(!llvm.func<void ()>, !llvm.func<i32 (...)>, !llvm.func<ptr (f32, ptr, ...)>)
func.func private @arrays(!llvm.array<0 x i8>, !llvm.array<2 x array<3 x vector<[4]xf32>>>)
func.func private @structs(!llvm.struct<()>, !llvm.struct<packed (i8, ptr, !llvm.ppc_fp128)>, !llvm.struct<(!llvm.struct<(index)>)>)
func.func private @named(!llvm.struct<"pair", (i32, f64)>, !llvm.struct<"file", opaque>, !llvm.struct<"", packed ()>)
func.func private @recursive(!llvm.struct<"a", (array<1 x struct<"b", (struct<"a">)>>)>, !llvm.struct<"b", (struct<"a", (array<1 x struct<"b">>)>)>)
func.func private @targets(!llvm.target<"aarch64.svcount">, !llvm.target<"spirv.Image", !llvm.void, i32, 1, 0>)
