// RUN: %roundtrip

func.func @memory(%arg0: index, %arg1: memref<?x4xf32>, %arg2: memref<*xf32>, %arg3: f32, %arg4: i32) {
  gpu.set_default_device %arg4
  gpu.host_register %arg2 : memref<*xf32>
  %0 = gpu.wait async
  %memref, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?x4xf32>
  %memref_0 = gpu.alloc  host_shared ()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
  %1 = gpu.memcpy async [%0, %asyncToken] %memref, %arg1 : memref<?x4xf32>, memref<?x4xf32>
  gpu.memset [%1] %memref, %arg3 : memref<?x4xf32>, f32 {note}
  gpu.dealloc  %memref : memref<?x4xf32>
  gpu.wait [%1]
  gpu.wait 
  gpu.host_unregister %arg2 : memref<*xf32>
  return
}

func.func @regions(%arg0: index, %arg1: i32, %arg2: !gpu.async.token) {
  gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg0, %arg10 = %arg0, %arg11 = %arg0) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) {
    %1 = arith.addi %arg3, %arg14 : index
    gpu.terminator
  }
  %0 = gpu.launch async [%arg2] clusters(%arg15, %arg16, %arg17) in (%arg18 = %arg0, %arg19 = %arg0, %arg20 = %arg0) blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg0, %arg10 = %arg0, %arg11 = %arg0) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) dynamic_shared_memory_size %arg1 module(@later) function(@outlined) workgroup(%arg21 : memref<8xf32, #gpu.address_space<workgroup>>) private(%arg22 : memref<1xf32, 5>) {
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    gpu.terminator
  } {note}
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target<chip = "sm_90">, #rocdl.target] attributes {note} {
    gpu.func @scale(%arg0: memref<?xf32> {a.b}, %arg1: f32) workgroup(%arg2 : memref<8xf32, 3> {a.align = 16 : i64}, %arg3 : memref<8xf32, 3>) private(%arg4 : memref<1xf32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      gpu.return
    }
    gpu.func @half(%arg0: f32) -> (f32 {a.b}) attributes {sym_visibility = "private"} {
      gpu.return %arg0 : f32
    }
  }
  gpu.module @empty<#gpu.select_object<1 : i64>> {
  }
  gpu.binary @compiled  [#gpu.object<#nvvm.target, "\00\01">]
  gpu.binary @several <#gpu.select_object<#rocdl.target>> {note} [#gpu.object<#nvvm.target, properties = {O = 2 : i64}, assembly = "ret;">, #gpu.object<#rocdl.target, kernels = <[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"b", (f32) -> (), arg_attrs = [{}], metadata = {vgprs = 4 : i64}>]>, bin = "">]
  func.func @launches(%arg0: index, %arg1: i64, %arg2: i32, %arg3: memref<?xf32>, %arg4: f32, %arg5: !a.stream) {
    gpu.launch_func  @kernels::@scale blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg3 : memref<?xf32>, %arg4 : f32)
    %0 = gpu.launch_func async @compiled::@any clusters in (%arg1, %arg1, %arg1) blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i64 dynamic_shared_memory_size %arg2 
    gpu.launch_func <%arg5 : !a.stream> @compiled::@any blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)   {note}
    return
  }
}

// -----

"a.attributes"() {choices = [#gpu<dim y>, #gpu<shuffle_mode up>, #gpu<all_reduce_op minui>, #gpu<mat_transpose_mode TRANSPOSE>], loop = #gpu.loop_dim_map<processor = thread_y, map = (d0)[s0] -> (d0 + s0), bound = (d0) -> (d0 ceildiv 2)>, mappings = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_0>, #gpu.lane<linear_dim_9>, #gpu.memory_space<private>, #gpu.mask<18446744073709551615>], table = #gpu.kernel_table<>} : () -> ()
