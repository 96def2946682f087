// RUN: %roundtrip

#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"spmv.c" in "/src">
#di_module = #llvm.di_module<name = "kernels", line = 1, isDecl = true>
#di_null_type = #llvm.di_null_type
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 8, stringLengthExp = <[DW_OP_constu(3)]>, encoding = DW_ATE_UTF>
#di_subprogram = #llvm.di_subprogram<name = "helper", annotations = #llvm.di_annotation<name = "tag", value = "hot">>
#di_common_block = #llvm.di_common_block<scope = #di_subprogram, name = "shared">
#di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #di_file, producer = "cc", isOptimized = false, emissionKind = Full, nameTableKind = None, splitDebugFilename = "spmv.dwo">
#di_composite_type1 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, flags = Public, rank = <[DW_OP_push_object_address, DW_OP_deref]>, elements = #llvm.di_subrange<count = 4 : i64>, #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<[DW_OP_lit1]>, stride = #llvm.di_expression<>>>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64, dwarfAddressSpace = 0>
#di_namespace = #llvm.di_namespace<name = "sparse", scope = #di_module, exportSymbols = false>
#di_composite_type2 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "node", file = #di_file, line = 2, flags = "Public|TypePassByValue", sizeInBits = 64, elements = #di_derived_type, #di_basic_type>
#di_global_variable = #llvm.di_global_variable<scope = #di_common_block, name = "rows", file = #di_file, line = 0, type = #di_basic_type, isDefined = true>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_namespace>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type2, #di_string_type>
#di_subprogram1 = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, scope = #di_namespace, name = "spmv", file = #di_file, line = 4, scopeLine = 5, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_imported_entity>
#di_label = #llvm.di_label<scope = #di_subprogram1, name = "done">
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram1, line = 6, column = 3>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_lexical_block, discriminator = 0>
#di_local_variable = #llvm.di_local_variable<scope = #di_lexical_block_file, name = "row", file = #di_file, line = 6, arg = 1, type = #di_composite_type1, flags = Artificial>

llvm.mlir.global external @rows() {addr_space = 0 : i32, dbg_exprs = [#di_global_variable_expression]} : i32

llvm.func @spmv(%arg0: !llvm.ptr, %arg1: i32) {
  llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
  llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 16)]> = %arg1 : i32
  llvm.intr.dbg.label #di_label
  llvm.return
}
