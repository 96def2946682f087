"""The changes to types, attributes, control flow, tensors and memrefs."""

from irtext.history.change import ATTRIBUTES, TYPE, VALUE, changed, moved, respelled

SPELLINGS = [
    respelled(15, "`!name = type T` is `!name = T`", "type_alias"),
    respelled(15, '`#gpu<"dim x">` and the like have no quotes', "quoted_body"),
    respelled(
        16,
        "the layout `offset: 0, strides: [4, 1]` is `strided<[4, 1]>`; so is the same layout as "
        "an affine map, if the chunk mixes the two or reshapes such a memref",
        "strided_layout",
    ),
    respelled(16, "`[:i32 1, 2]` is `array<i32: 1, 2>`", "dense_array"),
    respelled(16, 'elided data, `opaque<"_", ...>`, is `dense_resource<__elided__>`', "elided"),
    respelled(16, "`#llvm.fastmath<>` is `#llvm.fastmath<none>`", "empty_fastmath"),
    respelled(17, "`vector<[2x4]xf32>` is `vector<[2]x[4]xf32>`", "scalable_sizes"),
    respelled(18, "an encoding has one `map` ([Encodings](#encodings))", "encoding"),
    respelled(18, "`#gpu.linear<x>` is `#gpu.thread<linear_dim_0>`", "linear_mapping"),
    respelled(18, "`!llvm.ptr<T>` is `!llvm.ptr`; an address space stays", "opaque_pointer"),
    respelled(16, "`!llvm.array<4xf32>` needs its spaces", "llvm_array"),
    respelled(18, "the sizes in a `#dlti.dl_entry` are of type `i64`", "layout_entry"),
    respelled(
        22,
        "`#llvm.memory_effects` has three more fields; its key `memory` is `memory_effects`",
        "memory_effects",
    ),
    respelled(18, "a `#llvm.di_compile_unit` has a distinct `id`", "compile_unit"),
    respelled(20, "in a `#dlti.target_system_spec`, `=` follows a device's name", "device_name"),
    respelled(21, "`!llvm.vec<4 x T>` is `vector<4xT>`", "llvm_vector"),
    respelled(
        15,
        "the keys `linalg.inplaceable` and `linalg.buffer_layout` are `bufferization.writable` "
        "and `bufferization.buffer_layout`",
        "bufferization_key",
    ),
    respelled(18, "the key `bufferization.escape` is gone, with a warning", "escape_key"),
    respelled(
        15,
        "the runner's `print_memref_f32` and the like are `printMemrefF32`: renamed under "
        "`--from`, and otherwise left to you",
        "runner_function",
    ),
]

STANDARD = [
    moved(13, "std > memref: alloc alloca dealloc load store subview memref_cast>cast"),
    moved(13, "std > memref: global_memref>global get_global_memref>get_global"),
    moved(13, "std > tensor: subtensor>extract_slice subtensor_insert>insert_slice"),
    moved(
        14,
        "std > arith: addf addi subf subi mulf muli divf remf negf cmpf cmpi bitcast index_cast "
        "fptosi fptoui sitofp uitofp trunci maxsi maxui minsi minui",
    ),
    moved(
        14,
        "std > arith: and>andi or>ori xor>xori divi_signed>divsi divi_unsigned>divui "
        "remi_signed>remsi remi_unsigned>remui ceildivi_signed>ceildivsi "
        "floordivi_signed>floordivsi shift_left>shli shift_right_signed>shrsi "
        "shift_right_unsigned>shrui sexti>extsi zexti>extui fpext>extf fptrunc>truncf "
        "maxf>maximumf minf>minimumf",
    ),
    moved(14, "std > math: absf copysign ceilf>ceil floorf>floor fmaf>fma"),
    moved(14, "std > memref: dim rank", "or `tensor`'s op, by the operand's type", "by_container"),
    moved(14, "std > memref: atomic_rmw", "its kinds change as in release 18", "atomic_kind"),
    moved(14, "std > memref: generic_atomic_rmw atomic_yield"),
    moved(
        15,
        "std > arith: constant",
        "or `func.constant` or `complex.constant`, by its value",
        "constant",
        "(?![@{])",
    ),
    moved(15, "std > arith: select"),
    moved(15, "std > cf: assert br cond_br switch"),
    moved(15, "std > func: call call_indirect return"),
    moved(15, "func > func.func builtin.func > func.func"),
    moved(15, "module > builtin.module"),
    moved(15, "unrealized_conversion_cast > builtin.unrealized_conversion_cast"),
    moved(16, "math.abs > math.absf arith.addui_carry > arith.addui_extended"),
    moved(
        18,
        "arith > arith: maxf>maximumf minf>minimumf",
        "with a warning about NaN",
        "float_extreme",
    ),
    changed(
        18,
        "memref.atomic_rmw affine.parallel",
        "the kinds `maxf` and `minf` are `maximumf` and `minimumf`, with that warning",
        "atomic_kind",
        r'(?:[^{\n]*")?m(?:ax|in)f\b',
    ),
]

LOOPS = [
    moved(17, "scf > scf: foreach_thread>forall", "it needs `shared_outs`", "forall"),
    moved(17, "scf.foreach_thread.perform_concurrently > scf.forall.in_parallel"),
    changed(
        18,
        "scf.reduce",
        "one `scf.reduce(%a, %b : A, B)` with a region for each value ends the loop",
        "merged_reductions",
        rf"\({VALUE}\)",
    ),
    changed(18, "scf.yield", "`scf.parallel` ends with `scf.reduce`", "parallel_terminator"),
    changed(
        22,
        "affine.load affine.store affine.vector_load affine.vector_store affine.prefetch "
        "affine.dma_start affine.dma_wait affine.parallel",
        "mlir-opt prints `[%r#0, %r#1]` but cannot read it, so a new `affine.apply` names "
        "the second",
        "numbered_result",
    ),
]

TENSORS_AND_MEMREFS = [
    moved(14, "memref.clone > bufferization.clone"),
    moved(
        14,
        "memref.tensor_load > bufferization.to_tensor std.tensor_load > bufferization.to_tensor",
        "it states both types",
        "to_tensor",
    ),
    changed(
        20,
        "bufferization.to_tensor",
        "it states both types",
        "to_tensor",
        rf"{VALUE}[a-z ]*+{ATTRIBUTES}:\s*+{TYPE}(?!to\b)",
    ),
    *(
        moved(release, f"{old} > bufferization.to_buffer", "it states both types", "to_buffer")
        for release, old in [
            (13, "std.tensor_to_memref"),
            (14, "memref.buffer_cast"),
            (21, "bufferization.to_memref"),
        ]
    ),
    moved(
        18,
        "memref.tensor_store > bufferization.materialize_in_destination",
        "the memref is `writable`",
        "materialize",
    ),
    moved(14, "linalg > tensor: pad_tensor>pad", "it ends with `tensor.yield`", "pad"),
    moved(14, "linalg > tensor: tensor_collapse_shape>collapse_shape"),
    moved(14, "linalg > tensor: tensor_expand_shape>expand_shape"),
    moved(13, "linalg > memref: collapse_shape expand_shape"),
    changed(
        19,
        "tensor.expand_shape memref.expand_shape",
        "it states its `output_shape`, for which new ops compute the dynamic sizes",
        "output_shape",
        rf"{VALUE}\[[][\d\s,]*+(?!output_shape)",
    ),
    moved(16, "linalg.init_tensor > tensor.empty", "it takes the dynamic sizes only", "empty"),
    changed(
        19,
        "memref.subview",
        "its result has the exact layout, from which a new cast gives the stated one",
        "subview_type",
    ),
    changed(
        20,
        "memref.reinterpret_cast",
        "what is static in its type is a number, and not a constant's name",
        "static_operands",
    ),
    moved(21, "tensor > linalg: pack unpack"),
    moved(
        18,
        "bufferization > bufferization: copy_tensor>materialize_in_destination",
        "with `in`",
        "copy_tensor",
    ),
]
