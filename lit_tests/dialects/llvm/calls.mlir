// RUN: %roundtrip

llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32
llvm.func extern_weak @personality(...) -> i32

llvm.func internal hidden unnamed_addr fastcc @leaf(%arg0: !llvm.ptr {llvm.align = 8 : i64, llvm.byval = i64}) -> (i8 {llvm.signext}) vscale_range(1, 16) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, no_inline, optimize_none, target_features = #llvm.target_features<["+sve", "-neon"]>, uwtable_kind = #llvm.uwtableKind<async>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
  %0 = llvm.load %arg0 : !llvm.ptr -> i8
  llvm.return %0 : i8
}

llvm.func @calls(%arg0: i1, %arg1: !llvm.ptr, %arg2: i32, %arg3: f32) {
  %0 = llvm.call fastcc musttail @leaf(%arg1) : (!llvm.ptr {llvm.byval = i64}) -> (i8 {llvm.signext})
  %1 = llvm.call @printf(%arg1, %arg2) vararg(!llvm.func<i32 (ptr, ...)>) ["deopt"(%arg2, %arg3 : i32, f32), "cold"()] {no_unwind} : (!llvm.ptr, i32) -> i32
  llvm.call %arg1(%arg3) {fastmathFlags = #llvm.fastmath<afn>} : !llvm.ptr, (f32) -> ()
  %2 = llvm.call_intrinsic "llvm.fabs.f32"(%arg3) ["tag"(%arg2 : i32)] : (f32) -> f32
  llvm.intr.assume %arg0 ["align"(%arg1, %arg2 : !llvm.ptr, i32)] : i1
  %3 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "bswap $0", "=r,r" %arg2 : (i32) -> i32
  llvm.inline_asm "nop", ""  : () -> ()
  llvm.return
}

llvm.func @exceptions(%arg0: !llvm.ptr, %arg1: i32) attributes {personality = @personality} {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.mlir.zero : !llvm.array<1 x ptr>
  %2 = llvm.invoke @printf(%arg0) to ^bb1(%arg1 : i32) unwind ^bb3 vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
^bb1(%3: i32):  // pred: ^bb0
  llvm.invoke coldcc %arg0() to ^bb2 unwind ^bb3 ["funclet"()] {note} : !llvm.ptr, () -> ()
^bb2:  // pred: ^bb1
  llvm.return
^bb3:  // 2 preds: ^bb0, ^bb1
  %4 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) (filter %1 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %4 : !llvm.struct<(ptr, i32)>
}
