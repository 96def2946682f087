// RUN: %roundtrip

llvm.func @threads(%arg0: i32, %arg1: f32) attributes {nvvm.kernel, nvvm.maxnreg = 64 : i64, nvvm.maxntid = array<i32: 32, 4>} {
  %0 = nvvm.read.ptx.sreg.laneid range <i32, 0, 32> : i32
  %1 = nvvm.read.ptx.sreg.warpsize : i32
  %2 = nvvm.read.ptx.sreg.tid.x : i32
  %3 = nvvm.read.ptx.sreg.tid.y : i32
  %4 = nvvm.read.ptx.sreg.tid.z : i32
  %5 = nvvm.read.ptx.sreg.ntid.x : i32
  %6 = nvvm.read.ptx.sreg.ntid.y : i32
  %7 = nvvm.read.ptx.sreg.ntid.z : i32
  %8 = nvvm.read.ptx.sreg.ctaid.x : i32
  %9 = nvvm.read.ptx.sreg.ctaid.y : i32
  %10 = nvvm.read.ptx.sreg.ctaid.z : i32
  %11 = nvvm.read.ptx.sreg.nctaid.x : i32
  %12 = nvvm.read.ptx.sreg.nctaid.y : i32
  %13 = nvvm.read.ptx.sreg.nctaid.z : i32
  %14 = nvvm.read.ptx.sreg.clusterid.x : i32
  %15 = nvvm.read.ptx.sreg.clusterid.y : i32
  %16 = nvvm.read.ptx.sreg.clusterid.z : i32
  %17 = nvvm.read.ptx.sreg.nclusterid.x : i32
  %18 = nvvm.read.ptx.sreg.nclusterid.y : i32
  %19 = nvvm.read.ptx.sreg.nclusterid.z : i32
  %20 = nvvm.read.ptx.sreg.cluster.ctaid.x : i32
  %21 = nvvm.read.ptx.sreg.cluster.ctaid.y : i32
  %22 = nvvm.read.ptx.sreg.cluster.ctaid.z : i32
  %23 = nvvm.read.ptx.sreg.cluster.nctaid.x : i32
  %24 = nvvm.read.ptx.sreg.cluster.nctaid.y : i32
  %25 = nvvm.read.ptx.sreg.cluster.nctaid.z : i32
  nvvm.barrier0
  %26 = nvvm.rcp.approx.ftz.f %arg1 : f32
  %27 = nvvm.shfl.sync  bfly %arg0, %arg1, %arg0, %arg0 : f32 -> f32
  %28 = nvvm.shfl.sync  idx %arg0, %arg0, %arg0, %arg0 {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i1)>
  %29 = nvvm.redux.sync  umax %arg0, %arg0 : i32 -> i32
  %30 = nvvm.redux.sync  fmin %arg1, %arg0 {abs = true} : f32 -> f32
  llvm.return
}

// -----

llvm.func @barriers(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<7>, %arg2: !llvm.ptr, %arg3: i32, %arg4: i1) {
  nvvm.mbarrier.init %arg0, %arg3 : !llvm.ptr<3>, i32
  nvvm.mbarrier.init %arg2, %arg3, predicate = %arg4 : !llvm.ptr, i32, i1
  %0 = nvvm.mbarrier.arrive %arg0 : !llvm.ptr<3> -> i64
  nvvm.mbarrier.arrive %arg1, %arg3 {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<7>
  %1 = nvvm.mbarrier.arrive.nocomplete %arg0, %arg3 : !llvm.ptr<3>, i32 -> i64
  nvvm.mbarrier.arrive.expect_tx %arg0, %arg3, predicate = %arg4 : !llvm.ptr<3>, i32, i1
  %2 = nvvm.mbarrier.arrive.expect_tx %arg2, %arg3 {relaxed = true} : !llvm.ptr, i32 -> i64
  %3 = nvvm.mbarrier.test.wait %arg0, %0 : !llvm.ptr<3>, i64 -> i1
  nvvm.mbarrier.try_wait.parity %arg0, %arg3, %arg3 : !llvm.ptr<3>, i32, i32
  nvvm.fence.proxy.acquire <sys> %arg2, %arg3
  llvm.return
}

// -----

llvm.func @copies(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<7>, %arg2: !llvm.ptr<1>, %arg3: !llvm.ptr, %arg4: i32, %arg5: i16, %arg6: i64, %arg7: i1) {
  nvvm.cp.async.shared.global %arg0, %arg2, 8, cache =  ca : !llvm.ptr<3>, !llvm.ptr<1>
  nvvm.cp.async.shared.global %arg0, %arg2, 16, cache =  cg, %arg4 : !llvm.ptr<3>, !llvm.ptr<1>, i32
  nvvm.cp.async.commit.group
  nvvm.cp.async.wait.group 1
  nvvm.cp.async.bulk.tensor.shared.cluster.global %arg1, %arg3, %arg0, box[%arg4, %arg4] predicate = %arg7 : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %arg1, %arg3, %arg0, box[%arg4, %arg4, %arg4] im2col[%arg5] multicast_mask = %arg5 l2_cache_hint = %arg6 {group = #nvvm.cta_group<cta_2>, mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %arg0, %arg3, %arg0, box[%arg4] {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.global.shared.cta %arg3, %arg0, box[%arg4], predicate = %arg7 : !llvm.ptr, <3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %arg3, %arg0, box[%arg4, %arg4, %arg4] l2_cache_hint = %arg6 {mode = #nvvm.tma_store_mode<im2col>} : !llvm.ptr, <3>
  nvvm.prefetch tensormap in_param_space, %arg3, predicate = %arg7 : !llvm.ptr, i1
  nvvm.prefetch level =  L1 uniform, %arg3 : !llvm.ptr
  nvvm.prefetch level =  L2, evict_priority =  evict_last, %arg2 : !llvm.ptr<1>
  llvm.return
}
