// RUN: %roundtrip

llvm.func @arithmetic(%arg0: i32, %arg1: vector<4xi64>, %arg2: f32, %arg3: !llvm.ptr) {
  %0 = llvm.add %arg0, %arg0 : i32
  %1 = llvm.sub %arg0, %arg0 overflow<nsw> : i32
  %2 = llvm.mul %arg1, %arg1 overflow<nsw, nuw> : vector<4xi64>
  %3 = llvm.shl %arg0, %arg0 overflow<nuw> {note} : i32
  %4 = llvm.sdiv exact %arg0, %arg0 : i32
  %5 = llvm.udiv %arg0, %arg0 : i32
  %6 = llvm.ashr exact %arg0, %arg0 : i32
  %7 = llvm.lshr %arg0, %arg0 : i32
  %8 = llvm.or disjoint %arg0, %arg0 : i32
  %9 = llvm.and %arg0, %arg0 : i32
  %10 = llvm.xor %arg0, %arg0 : i32
  %11 = llvm.srem %arg0, %arg0 : i32
  %12 = llvm.urem %arg0, %arg0 : i32
  %13 = llvm.fadd %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
  %14 = llvm.fsub %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %15 = llvm.fmul %arg2, %arg2 : f32
  %16 = llvm.fdiv %arg2, %arg2 : f32
  %17 = llvm.frem %arg2, %arg2 : f32
  %18 = llvm.fneg %arg2 : f32
  %19 = llvm.freeze %arg3 : !llvm.ptr
  %20 = llvm.icmp "ult" %arg3, %arg3 : !llvm.ptr
  %21 = llvm.icmp "sge" %arg1, %arg1 : vector<4xi64>
  %22 = llvm.fcmp "_true" %arg2, %arg2 {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %23 = llvm.select %21, %arg1, %2 : vector<4xi1>, vector<4xi64>
  llvm.return
}

llvm.func @casts(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr) {
  %0 = llvm.bitcast %arg0 : i32 to vector<2xf16>
  %1 = llvm.addrspacecast %arg2 : !llvm.ptr to !llvm.ptr<3>
  %2 = llvm.inttoptr %arg0 dereferenceable<bytes = 16, mayBeNull = true> : i32 to !llvm.ptr
  %3 = llvm.ptrtoint %arg2 : !llvm.ptr to i64
  %4 = llvm.sext %arg0 : i32 to i64
  %5 = llvm.zext nneg %arg0 : i32 to i64
  %6 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
  %7 = llvm.sitofp %arg0 : i32 to f64
  %8 = llvm.uitofp nneg %arg0 : i32 to bf16
  %9 = llvm.fptosi %arg1 : f32 to i32
  %10 = llvm.fptoui %arg1 : f32 to i32
  %11 = llvm.fpext %arg1 : f32 to !llvm.ppc_fp128
  %12 = llvm.fptrunc %arg1 : f32 to f16
  llvm.return
}

llvm.func @aggregates(%arg0: i32, %arg1: vector<4xf32>, %arg2: vector<[2]xi8>, %arg3: !llvm.struct<(ptr, array<2 x i32>)>, %arg4: !llvm.struct<"a", (struct<"b", (struct<"a">)>)>) {
  %0 = llvm.extractelement %arg1[%arg0 : i32] : vector<4xf32>
  %1 = llvm.insertelement %0, %arg1[%arg0 : i32] : vector<4xf32>
  %2 = llvm.shufflevector %arg1, %1 [7, -1] : vector<4xf32> 
  %3 = llvm.shufflevector %arg2, %arg2 [0, 0] : vector<[2]xi8> 
  %4 = llvm.extractvalue %arg3[1, 0] : !llvm.struct<(ptr, array<2 x i32>)> 
  %5 = llvm.insertvalue %4, %arg3[1, 1] : !llvm.struct<(ptr, array<2 x i32>)> 
  %6 = llvm.extractvalue %arg4[0] : !llvm.struct<"a", (struct<"b", (struct<"a">)>)> 
  %7 = llvm.extractvalue %6[0] : !llvm.struct<"b", (struct<"a", (struct<"b">)>)> 
  llvm.return
}

llvm.func @memory(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<2xf16>) {
  %0 = llvm.alloca %arg0 x f64 {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
  %1 = llvm.alloca inalloca %arg0 x !llvm.array<3 x i8> : (i32) -> !llvm.ptr
  %2 = llvm.getelementptr %arg2[-1] : (!llvm.ptr) -> !llvm.ptr, f32
  %3 = llvm.getelementptr inbounds|nuw %arg2[%arg0, 1, %arg0] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i32>)>
  %4 = llvm.load %arg2 : !llvm.ptr -> i8
  %5 = llvm.load volatile %arg2 atomic syncscope("agent") acquire invariant invariant_group dereferenceable<bytes = 8> {alignment = 8 : i64, nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store %arg1, %arg2 : f32, !llvm.ptr
  llvm.store volatile %arg0, %arg2 atomic release invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
  %6 = llvm.atomicrmw volatile _xor %arg2, %arg0 syncscope("block") monotonic : !llvm.ptr, i32
  %7 = llvm.atomicrmw fmaximum %arg2, %arg3 seq_cst : !llvm.ptr, vector<2xf16>
  %8 = llvm.cmpxchg weak volatile %arg2, %arg0, %6 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("agent") seq_cst
  %9 = llvm.va_arg %arg2 : (!llvm.ptr) -> f64
  llvm.return
}

llvm.func @constants() {
  %0 = llvm.mlir.constant(3 : index) : i64
  %1 = llvm.mlir.constant(1.500000e+00 : f8E4M3FN) : i8
  %2 = llvm.mlir.constant("h\C3\A9") : !llvm.array<3 x i8>
  %3 = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x vector<2xi32>>
  %4 = llvm.mlir.constant(dense<0.000000e+00> : vector<[4]xf32>) : vector<[4]xf32>
  %5 = llvm.mlir.constant([1.000000e+00 : f32, 2 : i8]) : !llvm.struct<(f32, i8)>
  %6 = llvm.mlir.constant([[1 : i8], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i8)>>
  %7 = llvm.mlir.undef : !llvm.struct<()>
  %8 = llvm.mlir.poison : i1
  %9 = llvm.mlir.zero : !llvm.target<"spirv.Event">
  %10 = llvm.mlir.none : !llvm.token
  llvm.return
}

llvm.func @branches(%arg0: i1, %arg1: i32) -> i32 {
  %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %arg0 weights([9, 1]), ^bb1, ^bb2(%arg1 : i32)
^bb1:  // 2 preds: ^bb0, ^bb1
  llvm.blocktag <id = 1>
  llvm.switch %arg1 : i32, ^bb3 [
    -1: ^bb2(%arg1 : i32),
    2: ^bb1
  ] {branch_weights = array<i32: 1, 2, 3>}
^bb2(%1: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
  llvm.indirectbr %0 : !llvm.ptr, [
  ^bb4,
  ^bb2(%1 : i32)
  ]
^bb3:  // pred: ^bb1
  llvm.switch %arg1 : i32, ^bb5(%arg1 : i32) [
  ]
^bb4:  // pred: ^bb2
  llvm.br ^bb6
^bb5(%2: i32):  // pred: ^bb3
  llvm.return %2 : i32
^bb6:  // pred: ^bb4
  llvm.unreachable
}
