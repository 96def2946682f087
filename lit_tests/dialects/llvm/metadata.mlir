// RUN: %roundtrip

#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "kernel">
#loc = loc("a.c":3:1)
#loop_annotation = #llvm.loop_annotation<disableNonforced = true>
#loop_interleave = #llvm.loop_interleave<count = 2 : i32>
#loop_licm = #llvm.loop_licm<versioningDisable = true>
#loop_peeled = #llvm.loop_peeled<count = 1 : i32>
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 1 : i32>
#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 4 : i32>
#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
#mmra_tag = #llvm.mmra_tag<"as":"local">
#tbaa_root = #llvm.tbaa_root<id = "C">
#tbaa_root1 = #llvm.tbaa_root
#alias_scope = #llvm.alias_scope<id = "values", domain = #alias_scope_domain, description = "the values">
#loc1 = loc(fused<"loop">[#loc])
#loop_distribute = #llvm.loop_distribute<followupFallback = #loop_annotation>
#loop_unroll = #llvm.loop_unroll<full = true, followupRemainder = #loop_annotation>
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 8 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<vectorize = #loop_vectorize, interleave = #loop_interleave, unroll = #loop_unroll, unrollAndJam = #loop_unroll_and_jam, licm = #loop_licm, distribute = #loop_distribute, pipeline = #loop_pipeline, peeled = #loop_peeled, unswitch = #loop_unswitch, mustProgress = true, startLoc = #loc1, parallelAccesses = #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "char", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_type_desc, 1>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc, offset = 1, constant = true>

llvm.func @loop(%arg0: !llvm.ptr {llvm.range = #llvm.constant_range<i8, -3, 100>}) {
  llvm.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb1
  %0 = llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope], llvm.mmra = #mmra_tag, noalias_scopes = [#alias_scope], tbaa = [#tbaa_tag]} : !llvm.ptr -> i8
  llvm.br ^bb1 {loop_annotation = #loop_annotation1}
}
module attributes {llvm.data_layout = "e-m:e-p270:32:32-pe9(far.away):64:64-i64:64-f80:128-n8:16:32:64-S128-ni:7", llvm.dependent_libraries = #llvm.dependent_libraries<"m", "c">, llvm.target = #llvm.target<triple = "x86_64", chip = "znver4", features = <["+avx"]>>} {
}
"user.op"() {a = #llvm<comdat largest>, b = #llvm<dso_local_equivalent @loop>, c = #llvm.mlir.workgroup_attribution<4 : i64, f32>, d = memref<4xf32, #llvm.address_space<3>>, e = #llvm.overflow<nsw, nuw>, f = #llvm.poison, g = #tbaa_root1} : () -> ()
