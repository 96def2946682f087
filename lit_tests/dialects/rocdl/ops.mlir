// RUN: %roundtrip

llvm.func @kernel(%arg0: i32, %arg1: f32) attributes {rocdl.kernel} {
  %0 = rocdl.wavefrontsize range <i32, 32, 65> : i32
  %1 = rocdl.workitem.id.x : i32
  %2 = rocdl.workitem.id.y : i32
  %3 = rocdl.workitem.id.z : i32
  %4 = rocdl.workgroup.id.x : i32
  %5 = rocdl.workgroup.id.y : i32
  %6 = rocdl.workgroup.id.z : i32
  %7 = rocdl.workgroup.dim.x : i32
  %8 = rocdl.workgroup.dim.y : i32
  %9 = rocdl.workgroup.dim.z : i32
  %10 = rocdl.grid.dim.x : i32
  %11 = rocdl.grid.dim.y : i32
  %12 = rocdl.grid.dim.z : i32
  rocdl.barrier
  rocdl.s.barrier
  rocdl.s.barrier.signal id = -1
  rocdl.s.barrier.wait id = -1
  rocdl.s.waitcnt 0
  rocdl.s.wait.dscnt 1
  %13 = rocdl.mbcnt.lo %arg0, %arg0 {res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32
  %14 = rocdl.mbcnt.hi %arg0, %13 : (i32, i32) -> i32
  %15 = rocdl.ds_bpermute %14, %arg0 : (i32, i32) -> i32
  %16 = rocdl.ds_swizzle %14, %arg0 : (i32, i32) -> i32
  %17 = rocdl.readlane %arg1, %arg0 : (f32, i32) -> f32
  %18 = rocdl.readfirstlane %arg1 : f32
  %19 = rocdl.update.dpp %arg1, %arg1 with 273, 15, 15, true : f32
  %20 = rocdl.permlanex16 %arg1, %arg1, %arg0, %arg0, true, false : f32, i32
  %21 = rocdl.permlane16.swap %arg0, %arg0, false, true : (i32, i32) -> <(i32, i32)>
  %22 = rocdl.permlane32.swap %arg0, %arg0, false, false : (i32, i32) -> <(i32, i32)>
  %23 = rocdl.fmed3 %arg1, %17, %18 : f32
  llvm.return
}
