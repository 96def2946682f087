// RUN: %roundtrip

llvm.comdat @groups {
  llvm.comdat_selector @first any
  llvm.comdat_selector @second nodeduplicate
}
llvm.mlir.global private hidden thread_local unnamed_addr constant @count(1 : i32) comdat(@groups::@first) {addr_space = 1 : i32, alignment = 4 : i64, dso_local, section = ".rodata"} : i32
llvm.mlir.global internal @name("csr\00") {addr_space = 0 : i32}
llvm.mlir.global common @zeros(dense<0.000000e+00> : tensor<4xf32>) {addr_space = 0 : i32} : !llvm.array<4 x f32>
llvm.mlir.global external @elsewhere() {addr_space = 0 : i32} : !llvm.struct<"file", opaque>
llvm.mlir.global external @table() {addr_space = 0 : i32} : !llvm.ptr<1> {
  %0 = llvm.mlir.addressof @count : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}

llvm.func linkonce_odr @choose() -> !llvm.ptr comdat(@groups::@second) {
  %0 = llvm.dso_local_equivalent @other_name : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak protected local_unnamed_addr @other_name {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @choose : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal hidden unnamed_addr @chosen : !llvm.func<void ()>, !llvm.ptr @other_name {dso_local}

llvm.func @start() {
  llvm.call @chosen() : () -> ()
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@start], priorities = [65535 : i32], data = [@name]
llvm.linker_options ["-lm"]
llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, to = @choose, count = 2>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 10, min_count = 2, num_counts = 1>, <cut_off = 20, min_count = 1, num_counts = 2>>>]

// -----

// An address is found from within an unregistered op.
llvm.mlir.global common @counts(sparse<1, 0> : tensor<8xi32>) {addr_space = 0 : i32} : !llvm.array<8 x i32>
llvm.func @worker() {
  llvm.blocktag <id = 1>
  "user.parallel"() ({
    %0 = llvm.mlir.addressof @counts : !llvm.ptr
    %1 = llvm.dso_local_equivalent @worker : !llvm.ptr
    %2 = llvm.blockaddress <function = @worker, tag = <id = 1>> : !llvm.ptr
  }) : () -> ()
  llvm.return
}
