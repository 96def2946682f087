// RUN: %roundtrip

llvm.func @intrinsics(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: i1, %arg4: i8, %arg5: !llvm.token, %arg6: vector<4xi32>, %arg7: vector<4xf32>, %arg8: vector<4xi1>, %arg9: vector<4x!llvm.ptr>) {
  %0 = "llvm.intr.vector.reduce.add"(%arg6) : (vector<4xi32>) -> i32
  %1 = "llvm.intr.vector.reduce.mul"(%arg6) : (vector<4xi32>) -> i32
  %2 = "llvm.intr.vector.reduce.and"(%arg6) : (vector<4xi32>) -> i32
  %3 = "llvm.intr.vector.reduce.or"(%arg6) : (vector<4xi32>) -> i32
  %4 = "llvm.intr.vector.reduce.xor"(%arg6) : (vector<4xi32>) -> i32
  %5 = "llvm.intr.vector.reduce.smax"(%arg6) : (vector<4xi32>) -> i32
  %6 = "llvm.intr.vector.reduce.smin"(%arg6) : (vector<4xi32>) -> i32
  %7 = "llvm.intr.vector.reduce.umax"(%arg6) : (vector<4xi32>) -> i32
  %8 = "llvm.intr.vector.reduce.umin"(%arg6) : (vector<4xi32>) -> i32
  %9 = llvm.intr.vector.reduce.fmax(%arg7) : (vector<4xf32>) -> f32
  %10 = llvm.intr.vector.reduce.fmin(%arg7) : (vector<4xf32>) -> f32
  %11 = llvm.intr.vector.reduce.fmaximum(%arg7) : (vector<4xf32>) -> f32
  %12 = llvm.intr.vector.reduce.fminimum(%arg7) : (vector<4xf32>) -> f32
  %13 = "llvm.intr.vector.reduce.fadd"(%arg1, %arg7) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %14 = "llvm.intr.vector.reduce.fmul"(%arg1, %arg7) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %15 = llvm.intr.vector.insert %arg6, %arg6[0] : vector<4xi32> into vector<4xi32>
  %16 = llvm.intr.vector.extract %arg6[0] : vector<4xi32> from vector<4xi32>
  %17 = "llvm.intr.vector.interleave2"(%arg6, %arg6) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  %18 = "llvm.intr.vector.deinterleave2"(%arg6) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  %19 = llvm.intr.stepvector : vector<4xi32>
  %20 = "llvm.intr.vscale"() : () -> i32
  %21 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
  %22 = llvm.intr.masked.load %arg2, %arg8, %arg6 {alignment = 1 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %23 = llvm.intr.masked.gather %arg9, %arg8, %arg6 {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4x!llvm.ptr>
  llvm.intr.masked.store %arg6, %arg2, %arg8 {alignment = 1 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %arg6, %arg9, %arg8 {alignment = 1 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  %24 = "llvm.intr.masked.expandload"(%arg2, %arg8, %arg6) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  "llvm.intr.masked.compressstore"(%arg6, %arg2, %arg8) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %25 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 1 : i32, isVolatile = true, rows = 1 : i32} : vector<4xi32> from !llvm.ptr stride i32
  llvm.intr.matrix.column.major.store %arg6, %arg2, <stride = %arg0> {columns = 1 : i32, isVolatile = true, rows = 1 : i32} : vector<4xi32> to !llvm.ptr stride i32
  %26 = llvm.intr.matrix.multiply %arg6, %arg6 {lhs_columns = 1 : i32, lhs_rows = 1 : i32, rhs_columns = 1 : i32} : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  %27 = llvm.intr.matrix.transpose %arg6 {columns = 1 : i32, rows = 1 : i32} : vector<4xi32> into vector<4xi32>
  %28 = "llvm.intr.vp.add"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %29 = "llvm.intr.vp.sub"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %30 = "llvm.intr.vp.mul"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %31 = "llvm.intr.vp.sdiv"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %32 = "llvm.intr.vp.udiv"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %33 = "llvm.intr.vp.srem"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %34 = "llvm.intr.vp.urem"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %35 = "llvm.intr.vp.ashr"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %36 = "llvm.intr.vp.lshr"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %37 = "llvm.intr.vp.shl"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %38 = "llvm.intr.vp.and"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %39 = "llvm.intr.vp.or"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %40 = "llvm.intr.vp.xor"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %41 = "llvm.intr.vp.smax"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %42 = "llvm.intr.vp.smin"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %43 = "llvm.intr.vp.umax"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %44 = "llvm.intr.vp.umin"(%arg6, %arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %45 = "llvm.intr.vp.fadd"(%arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %46 = "llvm.intr.vp.fsub"(%arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %47 = "llvm.intr.vp.fmul"(%arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %48 = "llvm.intr.vp.fdiv"(%arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %49 = "llvm.intr.vp.frem"(%arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %50 = "llvm.intr.vp.fneg"(%arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %51 = "llvm.intr.vp.fma"(%arg7, %arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %52 = "llvm.intr.vp.fmuladd"(%arg7, %arg7, %arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %53 = "llvm.intr.vp.fpext"(%arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %54 = "llvm.intr.vp.fptrunc"(%arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %55 = "llvm.intr.vp.fptosi"(%arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %56 = "llvm.intr.vp.fptoui"(%arg7, %arg8, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %57 = "llvm.intr.vp.sext"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %58 = "llvm.intr.vp.zext"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %59 = "llvm.intr.vp.trunc"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %60 = "llvm.intr.vp.sitofp"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %61 = "llvm.intr.vp.uitofp"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %62 = "llvm.intr.vp.inttoptr"(%arg6, %arg8, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %63 = "llvm.intr.vp.ptrtoint"(%arg9, %arg8, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  %64 = "llvm.intr.vp.reduce.add"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %65 = "llvm.intr.vp.reduce.mul"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %66 = "llvm.intr.vp.reduce.and"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %67 = "llvm.intr.vp.reduce.or"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %68 = "llvm.intr.vp.reduce.xor"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %69 = "llvm.intr.vp.reduce.smax"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %70 = "llvm.intr.vp.reduce.smin"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %71 = "llvm.intr.vp.reduce.umax"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %72 = "llvm.intr.vp.reduce.umin"(%arg0, %arg6, %arg8, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %73 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg7, %arg8, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %74 = "llvm.intr.vp.reduce.fmul"(%arg1, %arg7, %arg8, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %75 = "llvm.intr.vp.reduce.fmax"(%arg1, %arg7, %arg8, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %76 = "llvm.intr.vp.reduce.fmin"(%arg1, %arg7, %arg8, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %77 = "llvm.intr.vp.select"(%arg8, %arg6, %arg6, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  %78 = "llvm.intr.vp.merge"(%arg8, %arg6, %arg6, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  %79 = "llvm.intr.vp.load"(%arg2, %arg8, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.store"(%arg6, %arg2, %arg8, %arg0) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %80 = "llvm.intr.experimental.vp.strided.load"(%arg2, %arg0, %arg8, %arg0) : (!llvm.ptr, i32, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.experimental.vp.strided.store"(%arg6, %arg2, %arg0, %arg8, %arg0) : (vector<4xi32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
  llvm.return
}
