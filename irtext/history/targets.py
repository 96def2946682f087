"""The changes to `gpu` and `llvm`, and those that only the generic form shows."""

from irtext.history.change import VALUE, Change, changed, moved, removed, respelled

GPU = [
    changed(14, "gpu.shuffle", "the mode comes first", "shuffle", "%"),
    changed(
        18,
        "gpu.all_reduce gpu.subgroup_reduce",
        "`min` and `max` say how they compare: left to you",
        "gpu_reduction",
        r"m(?:ax|in)f?\b",
    ),
    changed(20, "gpu.printf", "a comma follows the format", "printf", r'"(?:[^"\\]|\\.)*+"\s*+%'),
    changed(
        22,
        "gpu.launch",
        "the keys `kernelModule` and `kernelFunc` are `module` and `function`",
        "kernel_names",
    ),
    Change(20, {"gpu.module_end": None}, "a module needs no terminator, so it is erased", "erase"),
]

LLVM = [
    changed(
        18,
        "llvm.load llvm.store llvm.alloca llvm.getelementptr",
        "it states the type that the pointer used to",
        "pointee",
        r"[^\n]*!llvm\.ptr<(?!\d+>)",
    ),
    changed(17, "llvm.atomicrmw llvm.cmpxchg", "it states the pointer's type", "atomic_pointer"),
    changed(
        18,
        "llvm.call",
        "it states the type of a variadic callee, and that of a function pointer",
        "callee_type",
    ),
    changed(17, "llvm.func", "`llvm.byval` and `llvm.sret` state the pointee", "pointee_argument"),
    moved(18, "llvm.mlir.null > llvm.mlir.zero"),
    changed(
        16,
        "llvm.extractvalue llvm.insertvalue llvm.shufflevector",
        "positions have no types, and a shuffle states one vector",
        "plain_positions",
        r"[^[\n]*+\[\s*+-?\d++\s*+:",
    ),
    changed(17, "llvm.cond_br llvm.switch llvm.invoke", "weights are a list", "branch_weights"),
    changed(14, "llvm.switch", "it states its operand's type", "switch", rf"{VALUE},"),
    changed(
        17,
        "llvm.intr.memcpy llvm.intr.memmove llvm.intr.memset llvm.intr.abs llvm.intr.ctlz "
        "llvm.intr.cttz llvm.intr.prefetch",
        "the last operands, which are constant flags, are attributes",
        "flag_operand",
    ),
    changed(
        22,
        "llvm.intr.lifetime.start llvm.intr.lifetime.end",
        "it takes no size",
        "lifetime",
        r"-?\d",
    ),
    changed(
        21,
        "llvm.mlir.global_ctors llvm.mlir.global_dtors",
        "its lists have keywords, and `data` joins them",
        "constructors",
        r"\{",
    ),
    changed(
        17,
        "llvm.intr.coro.begin llvm.intr.coro.free llvm.intr.coro.id llvm.intr.coro.resume "
        "llvm.intr.coro.save llvm.intr.eh.typeid.for llvm.intr.stackrestore llvm.intr.vacopy "
        "llvm.intr.vaend llvm.intr.vastart",
        "it states its operands' types",
        "operand_types",
    ),
    changed(20, "llvm.call_intrinsic", "its attributes precede its types", "intrinsic_attributes"),
    changed(20, "llvm.mlir.global", "`dbg_expr` is the list `dbg_exprs`", "debug_expressions"),
    moved(20, "llvm.intr.experimental.stepvector > llvm.intr.stepvector"),
    removed(
        17,
        "llvm.access_group llvm.alias_scope llvm.alias_scope_domain llvm.tbaa_root "
        "llvm.tbaa_tag llvm.tbaa_type_desc",
        "metadata is now an attribute of each op that it concerns",
    ),
    removed(18, "llvm.metadata", "metadata is now an attribute of each op that it concerns"),
    removed(17, "llvm.intr.dbg.addr", "use `llvm.intr.dbg.value`, with a dereference"),
]

GENERIC_FORM = [
    respelled(
        16,
        "`operand_segment_sizes = dense<...>` is `operandSegmentSizes = array<i32: ...>`, and "
        "likewise for results",
        "segment_sizes",
    ),
    changed(
        16,
        "tensor.extract_slice tensor.insert_slice tensor.parallel_insert_slice tensor.pad "
        "memref.subview memref.reinterpret_cast cf.switch llvm.switch "
        "llvm.getelementptr llvm.extractvalue llvm.insertvalue llvm.shufflevector",
        "lists of integers are `array<...>`, with the lowest `i64` for a dynamic size",
        "integer_array",
    ),
    changed(18, "vector.extract vector.insert vector.transpose", "likewise", "integer_array"),
    changed(
        20,
        "vector.shuffle vector.constant_mask vector.multi_reduction",
        "likewise",
        "integer_array",
    ),
    changed(
        15,
        "func.func gpu.func llvm.func llvm.mlir.global",
        "`type` is `function_type` or `global_type`",
        "renamed_key",
    ),
    changed(16, "llvm.getelementptr", "`structIndices` is `rawConstantIndices`", "renamed_key"),
    changed(
        18,
        "vector.extract vector.insert vector.transpose affine.for",
        "the keys are `static_position`, `permutation`, `lowerBoundMap` and `upperBoundMap`",
        "renamed_key",
    ),
    changed(16, "bufferization.alloc_tensor tensor.pad", "other operand segments", "new_segments"),
    changed(18, "gpu.launch gpu.launch_func", "more operand segments", "new_segments"),
    changed(
        20,
        "llvm.call llvm.call_intrinsic llvm.invoke llvm.intr.assume",
        "operand segments and bundles",
        "new_segments",
    ),
    changed(14, "llvm.func llvm.mlir.global", "the `linkage` is an enum, not a number", "linkage"),
    changed(14, "llvm.getelementptr", "it lists which indices are constant", "constant_indices"),
    changed(21, "llvm.getelementptr", "`inbounds` is one of the `noWrapFlags`", "no_wrap_flags"),
    changed(20, "affine.delinearize_index", "it has a `static_basis`", "static_basis"),
    changed(
        14,
        "linalg.pooling_nhwc_sum linalg.pooling_nhwc_max linalg.pooling_nhwc_min "
        "linalg.pooling_ndhwc_sum linalg.pooling_ndhwc_max linalg.pooling_ndhwc_min",
        "its loops are in another order, so its memoized maps are dropped",
        "memoized_maps",
    ),
    changed(18, "affine.for", "it has `operandSegmentSizes`", "loop_segments"),
    changed(16, "linalg.generic vector.contract", "iterator types are enums", "iterator_types"),
    changed(19, "vector.transfer_read vector.transfer_write", "it has `in_bounds`", "in_bounds"),
    changed(
        14,
        "gpu.thread_id gpu.block_id gpu.block_dim gpu.grid_dim gpu.shuffle gpu.all_reduce",
        'a string such as `"x"` is an enum',
        "gpu_enum",
    ),
]
