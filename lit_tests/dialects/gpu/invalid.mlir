// RUN: %errors

func.func @token_without_a_name() {
  // expected-error @+1 {{needs to be named when marked 'async'}}
  gpu.wait async
  return
}

// -----

func.func @unknown_axis() {
  // expected-error @+1 {{expected #gpu.dim to be one of: x, y, z}}
  %0 = gpu.thread_id w
  return
}

// -----

func.func @size_missing() {
  // expected-error @+1 {{dimension operand count does not equal}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @symbol_too_many(%n: index) {
  // expected-error @+1 {{symbol operand count does not equal}}
  %0 = gpu.alloc ()[%n] : memref<4xf32>
  return
}

// -----

func.func @copy_converts(%u: memref<4xf32>, %v: memref<4xi32>) {
  // expected-error @+1 {{incompatible element type}}
  gpu.memcpy %u, %v : memref<4xf32>, memref<4xi32>
  return
}

// -----

func.func @copy_resizes(%u: memref<4xf32>, %v: memref<5xf32>) {
  // expected-error @+1 {{incompatible shape}}
  gpu.memcpy %u, %v : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @fill_converts(%u: memref<4xf32>, %i: i32) {
  // expected-error @+1 {{have same element type}}
  gpu.memset %u, %i : memref<4xf32>, i32
  return
}

// -----

func.func @shared_elsewhere() {
  // expected-error @+1 {{address space must be address_space<workgroup>}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----

func.func @shared_of_fixed_size() {
  // expected-error @+1 {{result memref type must be memref<?xi8}}
  %0 = gpu.dynamic_shared_memory : memref<8xi8, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @no_reduction(%x: f32) {
  // expected-error @+1 {{expected either an op attribute or a non-empty body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @unknown_reduction(%x: f32) {
  // expected-error @+1 {{invalid op kind}}
  %0 = gpu.all_reduce sum %x {} : (f32) -> f32
  return
}

// -----

func.func @bits_of_floats(%x: f32) {
  // expected-error @+1 {{`xor` reduction operation is not compatible with type 'f32'}}
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32
  return
}

// -----

func.func @one_argument(%x: f32) {
  // expected-error @+1 {{expected two region arguments}}
  %0 = gpu.all_reduce %x {
  ^bb0(%u: f32):
    gpu.yield %u : f32
  } : (f32) -> f32
  return
}

// -----

func.func @yields_both(%x: f32) {
  // expected-error @+1 {{expected one gpu.yield operand}}
  %0 = gpu.all_reduce %x {
  ^bb0(%u: f32, %v: f32):
    gpu.yield %u, %v : f32, f32
  } : (f32) -> f32
  return
}

// -----

func.func @odd_cluster(%x: f32) {
  // expected-error @+1 {{cluster size 6 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32
  return
}

// -----

func.func @stride_alone(%x: f32) {
  // expected-error @+1 {{cluster stride can only be specified}}
  %0 = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32
  return
}

// -----

func.func @full_turn(%x: f32) {
  // expected-error @+1 {{offset must be in the range [0, 8)}}
  %0:2 = gpu.rotate %x, 8, 8 : f32
  return
}

// -----

func.func @which_lane(%x: f32) {
  // expected-error @+1 {{lane must be specified}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @uneven_share(%n: index, %v: vector<2xf32>) {
  // expected-error @+1 {{incompatible distribution dimensions}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<2xf32>) {
  ^bb0(%u: vector<32xf32>):
  }
  return
}

// -----

func.func @nothing_yielded(%n: index) {
  // expected-error @+1 {{expected same number of yield operands}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (f32) {
  }
  return
}

// -----

func.func @strided_rows(%m: memref<8x8xf16, strided<[1, 8]>>, %n: index) {
  // expected-error @+1 {{most minor dim must have unit stride}}
  %0 = gpu.subgroup_mma_load_matrix %m[%n, %n] {leadDimension = 8 : index} : memref<8x8xf16, strided<[1, 8]>> -> !gpu.mma_matrix<8x8xf16, "AOp">
  return
}

// -----

func.func @stores_a_factor(%u: !gpu.mma_matrix<8x8xf16, "AOp">, %m: memref<64xf16>, %n: index) {
  // expected-error @+1 {{to have 'COp' operand type}}
  gpu.subgroup_mma_store_matrix %u, %m[%n] {leadDimension = 8 : index} : !gpu.mma_matrix<8x8xf16, "AOp">, memref<64xf16>
  return
}

// -----

func.func @depths_differ(%u: !gpu.mma_matrix<8x4xf16, "AOp">, %v: !gpu.mma_matrix<8x8xf16, "BOp">, %c: !gpu.mma_matrix<8x8xf32, "COp">) {
  // expected-error @+1 {{operand shapes do not satisfy matmul constraints}}
  %0 = gpu.subgroup_mma_compute %u, %v, %c : !gpu.mma_matrix<8x4xf16, "AOp">, !gpu.mma_matrix<8x8xf16, "BOp"> -> !gpu.mma_matrix<8x8xf32, "COp">
  return
}

// -----

// expected-note @+1 {{prior use here}}
func.func @dense_for_sparse(%u: !gpu.sparse.dntensor_handle) {
  // expected-error @+1 {{expects different type than prior uses}}
  gpu.destroy_sp_mat %u
  return
}

// -----

func.func @private_in_workgroup(%n: index) {
  // expected-error @+1 {{expected memory space workgroup in attribution}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%m : memref<1xf32, #gpu.address_space<private>>) {
    gpu.terminator
  }
  return
}

// -----

func.func @leaves_otherwise(%n: index) {
  // expected-note @+1 {{in 'gpu.launch' body region}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-error @+1 {{expected 'gpu.terminator' or a terminator with successors}}
    gpu.yield
  }
  return
}

// -----

func.func @not_in_a_container(%n: index) {
  // expected-error @+1 {{to have the 'gpu.container_module' attribute}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{kernel container 'other' is undefined}}
    gpu.launch_func @other::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{kernel module 'host' is undefined}}
    gpu.launch_func @host::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{kernel function '@m::@other' is undefined}}
    gpu.launch_func @m::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{kernel function is missing the 'gpu.kernel' attribute}}
    gpu.launch_func @m::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{got 0 kernel operands but expected 1}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%i: i32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    // expected-error @+1 {{type of function argument 0 does not match}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{gpu.func requires named arguments}}
  gpu.func @f(i32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @+1 {{expected void return type for kernel function}}
  gpu.func @f(%i: i32) -> i32 kernel { gpu.return %i : i32 }
}

// -----

gpu.module @m {
  // expected-error @+1 {{expected memref type in attribution}}
  gpu.func @f() private(%i : i32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @+1 {{with 3 elements}}
  gpu.func @f() attributes {known_grid_size = array<i32: 1>} { gpu.return }
}

// -----

gpu.module @m {
  // expected-note @+1 {{return type declared here}}
  gpu.func @f() -> i32 {
    // expected-error @+1 {{expected 1 result operands}}
    gpu.return
  }
}

// -----

// expected-error @+1 {{expects parent op 'gpu.module'}}
gpu.func @f() { gpu.return }

// -----

// expected-error @+1 {{attribute to be attached to 'builtin.module'}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error @+1 {{gpu.known_block_size must contain exactly 3 elements}}
func.func private @f() attributes {gpu.known_block_size = array<i32: 1, 1>}

// -----

// expected-error @+1 {{array of GPU target attributes with at least 1 elements}}
gpu.module @m [1] {}

// -----

// expected-error @+1 {{an array of GPU object attributes with at least 1 elements}}
gpu.binary @b []

// -----

// expected-error @+1 {{must implement or promise}}
"a.b"() {value = #gpu.object<1, "">} : () -> ()

// -----

// expected-error @+1 {{expected keyword for GPU object format}}
"a.b"() {value = #gpu.object<#nvvm.target, elf = "">} : () -> ()

// -----

// expected-error @+1 {{the object index must be positive}}
"a.b"() {value = #gpu.select_object<-1>} : () -> ()

// -----

// expected-error @+1 {{the kernel name can't be empty}}
"a.b"() {value = #gpu.kernel_metadata<"", () -> ()>} : () -> ()

// -----

// expected-error @+1 {{uniquely named}}
"a.b"() {value = #gpu.kernel_table<[<"k", () -> ()>, <"k", (i32) -> ()>]>} : () -> ()

// -----

// expected-error @+1 {{one of AOp, BOp or COp}}
"a.b"() {value = !gpu.mma_matrix<8x8xf16, "DOp">} : () -> ()

// -----

// expected-error @+1 {{exactly two dimensions}}
"a.b"() {value = !gpu.mma_matrix<8xf16, "AOp">} : () -> ()

// -----

// expected-error @+1 {{elements must be SI8, UI8}}
"a.b"() {value = !gpu.mma_matrix<8x8xi8, "AOp">} : () -> ()

// -----

func.func @waits_but_blocks(%n: index, %t: !gpu.async.token) {
  // expected-error @+1 {{only a launch marked 'async' has dependencies}}
  gpu.launch [%t] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
