// RUN: %roundtrip

#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#di_file = #llvm.di_file<"a.c" in "/">
#alias_scope = #llvm.alias_scope<id = "a", domain = #alias_scope_domain>
#di_label = #llvm.di_label<scope = #di_file>
#di_local_variable = #llvm.di_local_variable<scope = #di_file>

llvm.func @intrinsics(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: i1, %arg4: i8, %arg5: !llvm.token, %arg6: vector<4xi32>, %arg7: vector<4xf32>, %arg8: vector<4xi1>, %arg9: vector<4x!llvm.ptr>) {
  %0 = llvm.intr.acos(%arg1) : (f32) -> f32
  %1 = llvm.intr.asin(%arg1) : (f32) -> f32
  %2 = llvm.intr.atan(%arg1) : (f32) -> f32
  %3 = llvm.intr.ceil(%arg1) : (f32) -> f32
  %4 = llvm.intr.cos(%arg1) : (f32) -> f32
  %5 = llvm.intr.cosh(%arg1) : (f32) -> f32
  %6 = llvm.intr.exp(%arg1) : (f32) -> f32
  %7 = llvm.intr.exp10(%arg1) : (f32) -> f32
  %8 = llvm.intr.exp2(%arg1) : (f32) -> f32
  %9 = llvm.intr.fabs(%arg1) : (f32) -> f32
  %10 = llvm.intr.floor(%arg1) : (f32) -> f32
  %11 = llvm.intr.log(%arg1) : (f32) -> f32
  %12 = llvm.intr.log10(%arg1) : (f32) -> f32
  %13 = llvm.intr.log2(%arg1) : (f32) -> f32
  %14 = llvm.intr.nearbyint(%arg1) : (f32) -> f32
  %15 = llvm.intr.rint(%arg1) : (f32) -> f32
  %16 = llvm.intr.round(%arg1) : (f32) -> f32
  %17 = llvm.intr.roundeven(%arg1) : (f32) -> f32
  %18 = llvm.intr.sin(%arg1) : (f32) -> f32
  %19 = llvm.intr.sinh(%arg1) : (f32) -> f32
  %20 = llvm.intr.sqrt(%arg1) : (f32) -> f32
  %21 = llvm.intr.tan(%arg1) : (f32) -> f32
  %22 = llvm.intr.tanh(%arg1) : (f32) -> f32
  %23 = llvm.intr.trunc(%arg1) : (f32) -> f32
  %24 = llvm.intr.atan2(%arg1, %arg1) : (f32, f32) -> f32
  %25 = llvm.intr.copysign(%arg1, %arg1) : (f32, f32) -> f32
  %26 = llvm.intr.maximum(%arg1, %arg1) : (f32, f32) -> f32
  %27 = llvm.intr.maxnum(%arg1, %arg1) : (f32, f32) -> f32
  %28 = llvm.intr.minimum(%arg1, %arg1) : (f32, f32) -> f32
  %29 = llvm.intr.minnum(%arg1, %arg1) : (f32, f32) -> f32
  %30 = llvm.intr.pow(%arg1, %arg1) : (f32, f32) -> f32
  %31 = llvm.intr.fma(%arg1, %arg1, %arg1) : (f32, f32, f32) -> f32
  %32 = llvm.intr.fmuladd(%arg1, %arg1, %arg1) : (f32, f32, f32) -> f32
  %33 = llvm.intr.ldexp(%arg1, %arg0) : (f32, i32) -> f32
  %34 = llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
  %35 = llvm.intr.frexp(%arg1) : (f32) -> !llvm.struct<(f32, i32)>
  %36 = llvm.intr.llrint(%arg1) : (f32) -> i64
  %37 = llvm.intr.lrint(%arg1) : (f32) -> i64
  %38 = llvm.intr.lround(%arg1) : (f32) -> i64
  %39 = llvm.intr.llround(%arg1) : (f32) -> i64
  %40 = "llvm.intr.is.fpclass"(%arg1) <{bit = 1 : i32}> : (f32) -> i1
  %41 = llvm.intr.sincos(%arg1) : (f32) -> !llvm.struct<(f32, f32)>
  %42 = llvm.intr.experimental.constrained.fpext %arg0 ignore : i32 to i32
  %43 = llvm.intr.experimental.constrained.fptrunc %arg0 towardzero ignore : i32 to i32
  %44 = llvm.intr.experimental.constrained.sitofp %arg0 towardzero ignore : i32 to i32
  %45 = llvm.intr.experimental.constrained.uitofp %arg0 towardzero ignore : i32 to i32
  %46 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
  %47 = llvm.intr.bswap(%arg0) : (i32) -> i32
  %48 = llvm.intr.ctpop(%arg0) : (i32) -> i32
  %49 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
  %50 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
  %51 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
  %52 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
  %53 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
  %54 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
  %55 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
  %56 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
  %57 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
  %58 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
  %59 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
  %60 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
  %61 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
  %62 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
  %63 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
  %64 = llvm.intr.scmp(%arg0, %arg0) : (i32, i32) -> i32
  %65 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i32
  %66 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %67 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %68 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %69 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %70 = "llvm.intr.usub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %71 = "llvm.intr.umul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.memcpy"(%arg2, %arg2, %arg0) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memmove"(%arg2, %arg2, %arg0) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy.inline"(%arg2, %arg2) <{isVolatile = true, len = 1 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset"(%arg2, %arg4, %arg0) <{isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memset.inline"(%arg2, %arg4) <{isVolatile = true, len = 1 : i32}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.prefetch"(%arg2) <{cache = 1 : i32, hint = 1 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()
  llvm.intr.lifetime.start %arg2 : !llvm.ptr
  llvm.intr.lifetime.end %arg2 : !llvm.ptr
  llvm.intr.stackrestore %arg2 : !llvm.ptr
  %72 = llvm.intr.stacksave : !llvm.ptr
  %73 = llvm.intr.invariant.start 0, %arg2 : !llvm.ptr
  llvm.intr.invariant.end %arg2, 0, %arg2 : !llvm.ptr
  %74 = llvm.intr.launder.invariant.group %arg2 : !llvm.ptr
  %75 = llvm.intr.strip.invariant.group %arg2 : !llvm.ptr
  %76 = "llvm.intr.threadlocal.address"(%arg2) : (!llvm.ptr) -> !llvm.ptr
  %77 = llvm.intr.ptrmask %arg2, %arg0 : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.intr.experimental.noalias.scope.decl #alias_scope
  llvm.intr.vastart %arg2 : !llvm.ptr
  llvm.intr.vaend %arg2 : !llvm.ptr
  llvm.intr.vacopy %arg2 to %arg2 : !llvm.ptr, !llvm.ptr
  %78 = llvm.intr.expect %arg0, %arg0 : i32
  %79 = llvm.intr.expect.with.probability %arg0, %arg0, 7.500000e-01 : i32
  llvm.intr.assume %arg3 : i1
  %80 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
  %81 = llvm.intr.ssa.copy %arg0 : i32
  %82 = "llvm.intr.annotation"(%arg0, %arg2, %arg2, %arg0) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  %83 = "llvm.intr.ptr.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.var.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  llvm.intr.dbg.declare #di_local_variable = %arg2 : !llvm.ptr
  llvm.intr.dbg.value #di_local_variable = %arg0 : i32
  llvm.intr.dbg.label #di_label
  llvm.intr.trap
  llvm.intr.debugtrap
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  %84 = llvm.intr.eh.typeid.for %arg2 : (!llvm.ptr) -> !llvm.ptr
  %85 = llvm.intr.coro.id %arg0, %arg2, %arg2, %arg2 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %86 = llvm.intr.coro.begin %arg5, %arg2 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %87 = llvm.intr.coro.save %arg2 : (!llvm.ptr) -> !llvm.token
  %88 = llvm.intr.coro.end %arg2, %arg3, %arg5 : (!llvm.ptr, i1, !llvm.token) -> !llvm.ptr
  %89 = llvm.intr.coro.free %arg5, %arg2 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %90 = llvm.intr.coro.promise %arg2, %arg0, %arg3 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  %91 = llvm.intr.coro.align : i32
  %92 = llvm.intr.coro.size : i32
  %93 = llvm.intr.coro.suspend %arg5, %arg3 : !llvm.token
  llvm.intr.coro.resume %arg2 : !llvm.ptr
  llvm.return
}
