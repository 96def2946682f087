"""The changes to `linalg`, `vector` and `sparse_tensor`."""

from irtext.history.change import ATTRIBUTES, TYPE, VALUE, changed, moved, removed

LINALG = [
    moved(
        14,
        "linalg > linalg: conv_1d_input_nwc_filter_wcf>conv_1d_nwc_wcf "
        "conv_2d_input_nhwc_filter_hwcf>conv_2d_nhwc_hwcf "
        "conv_3d_input_ndhwc_filter_dhwcf>conv_3d_ndhwc_dhwcf "
        "conv_1d_ncw>conv_1d_ncw_fcw conv_2d_nchw>conv_2d_nchw_fchw "
        "conv_2d_nhwc>conv_2d_nhwc_fhwc conv_3d_ncdhw>conv_3d_ncdhw_fcdhw "
        "conv_2d_input_nhwc_filter_ohwi_poly>conv_2d_nhwc_fhwc "
        "conv_2d_input_nhwc_filter_ohwi_poly_q>conv_2d_nhwc_fhwc_q",
    ),
    moved(
        14,
        "linalg > linalg: depthwise_conv_2d_input_nhwc_filter_hwc>depthwise_conv_2d_nhwc_hwc "
        "depthwise_conv_2d_input_nhwc_filter_hwc_poly>depthwise_conv_2d_nhwc_hwc "
        "depthwise_conv_2d_input_nhwc_filter_hwcf>depthwise_conv_2d_nhwc_hwcm "
        "depthwise_conv2D_nhw>depthwise_conv_2d_nhwc_hwc "
        "depthwise_conv2D_nhw_q>depthwise_conv_2d_nhwc_hwc_q "
        "depthwise_conv2D_nhwc>depthwise_conv_2d_nhwc_hwcm "
        "depthwise_conv2D_nhwc_q>depthwise_conv_2d_nhwc_hwcm_q",
    ),
    *(
        moved(14, "linalg > linalg: " + " ".join(f"{op}_i{n}_i{n}_i32>{op}" for n in (8, 16, 32)))
        for op in ("dot", "matvec", "vecmat", "matmul", "batch_matmul")
    ),
    changed(
        15,
        "linalg.fill linalg.copy",
        "`(%a, %b) : A, B` is `ins(%a : A) outs(%b : B)`",
        "ins_and_outs",
        r"\(",
    ),
    changed(22, "linalg.fill", "a new op casts the value to the element type", "fill_value"),
    changed(22, "linalg.map", "its body has an argument for the output too", "map_argument"),
    moved(
        14, "linalg > linalg: matmul_column_major>contract", "with `indexing_maps`", "transposed"
    ),
    moved(19, "linalg > linalg: matmul_unsigned>matmul", "with an unsigned `cast`", "unsigned"),
    moved(
        22,
        "linalg > linalg: matmul_transpose_a>matmul matmul_transpose_b>matmul "
        "batch_matmul_transpose_a>batch_matmul batch_matmul_transpose_b>batch_matmul",
        "with `indexing_maps`",
        "transposed",
    ),
    moved(
        21,
        "linalg > linalg: elemwise_unary>elementwise elemwise_binary>elementwise",
        "`fun` is its `kind`",
        "elementwise",
    ),
    changed(
        21,
        "linalg.winograd_filter_transform linalg.winograd_input_transform "
        "linalg.winograd_output_transform",
        "`m(4) r(3)` is `fmr(F_4_3)`",
        "winograd",
        rf"{ATTRIBUTES}m\b",
    ),
    changed(
        21,
        "linalg.matmul",
        "`indexing_maps`, which 20 printed last, comes first",
        "leading_maps",
    ),
    removed(
        14,
        "linalg.conv linalg.conv_1d_nwc linalg.conv_3d_ndhwc linalg.conv_1d_input_ncw_filter_wcf "
        "linalg.conv_2d_input_nchw_filter_hwcf linalg.conv_3d_input_ncdhw_filter_dhwcf "
        "linalg.pooling_max linalg.pooling_min linalg.pooling_sum",
        "no named op lays out its operands this way, so write a `linalg.generic`",
    ),
    removed(14, "linalg.range", "ops now take bounds and steps as plain values"),
    removed(15, "linalg.soft_plus_2d", "write a `linalg.generic`"),
    removed(15, "linalg.tiled_loop", "write an `scf.for` or an `scf.forall`"),
]

VECTORS = [
    moved(15, "std.splat > vector.broadcast", "or `tensor.splat`, by its type", "splat"),
    moved(22, "vector.splat > vector.broadcast", "it states the scalar's type", "splat"),
    changed(
        18,
        "vector.reduction vector.multi_reduction vector.scan vector.contract vector.outerproduct",
        'the kind `"add"` is `<add>`; `min` and `max` follow the element type; `minf` and `maxf` '
        "are `minnumf` and `maxnumf`, with a warning",
        "combining_kind",
        r'"|(?:[^\n]*#vector\.kind)?<m(?:ax|in)f?>',
    ),
    changed(
        15,
        "vector.multi_reduction",
        "it takes an accumulator, which a new constant provides",
        "accumulator",
        rf"[#\w.]*+<\w++>\s*+,\s*+{VALUE}(?!,)",
    ),
    changed(
        18,
        "vector.extract",
        "it states its result: `: R from V`",
        "extract",
        rf"{VALUE}\[[^]]*+\]\s*+{ATTRIBUTES}:\s*+(?=vector|!){TYPE}(?!from\b)",
    ),
    moved(
        22,
        "vector > vector: extractelement>extract insertelement>insert",
        "the position is an `index`, by a new cast if need be",
        "element_access",
    ),
    moved(20, "vector > gpu: warp_execute_on_lane_0", "it ends with `gpu.yield`", "warp"),
    moved(22, "vector.matrix_multiply > llvm.intr.matrix.multiply"),
    moved(22, "vector.flat_transpose > llvm.intr.matrix.transpose", "with `into`", "into"),
    removed(16, "vector.extract_map vector.insert_map", "use `gpu.warp_execute_on_lane_0`"),
    removed(20, "vector.reshape", "for static shapes, use `vector.shape_cast`"),
]

SPARSE = [
    moved(15, "sparse_tensor.init > tensor.empty", "it takes the dynamic sizes only", "empty"),
    moved(15, "sparse_tensor.release > bufferization.dealloc_tensor"),
    moved(
        17,
        "sparse_tensor > sparse_tensor: pointers>positions indices>coordinates",
        "the attribute `dimension`, or a constant operand, is the attribute `level`",
        "level",
    ),
    changed(
        19,
        "sparse_tensor.coordinates",
        "those of COO are a strided view: left to you",
        "interleaved",
    ),
    moved(17, "sparse_tensor > sparse_tensor: indices_buffer>coordinates_buffer"),
    moved(18, "sparse_tensor.pack > sparse_tensor.assemble", "`(%p, %c), %v`", "assemble"),
    changed(19, "sparse_tensor.assemble", "`%v, %p, %c` is `(%p, %c), %v`", "assemble", "%"),
    moved(
        18,
        "sparse_tensor.unpack > sparse_tensor.disassemble",
        "with `out_lvls` and `out_vals`",
        "disassemble",
    ),
    changed(
        19,
        "sparse_tensor.disassemble",
        "`outs` is `out_lvls` and `out_vals`, and the results are in that order too",
        "disassemble",
        rf"{VALUE}{ATTRIBUTES}:\s*+{TYPE}outs\b",
    ),
    moved(19, "sparse_tensor.insert > tensor.insert", "under an identity map", "insert"),
    moved(18, "sparse_tensor.sort_coo > sparse_tensor.sort", "`nx` is a `perm_map`", "sort"),
    changed(
        18, "sparse_tensor.sort", "it has an algorithm and a `perm_map`", "sort", r"%|stable\b"
    ),
    changed(
        17,
        "sparse_tensor.storage_specifier.get sparse_tensor.storage_specifier.set",
        "`dim_sz`, `ptr_mem_sz` and `idx_mem_sz` are `lvl_sz`, `pos_mem_sz` and `crd_mem_sz`, "
        "with no stated type",
        "specifier_field",
        rf"{VALUE}(?:dim|ptr_mem|idx_mem)_sz",
    ),
    changed(16, "sparse_tensor.expand", "it does not state its last type", "expand"),
    changed(16, "sparse_tensor.compress", "it returns the tensor: left to you", "compress"),
    changed(
        17, "sparse_tensor.new", "`expand_symmetry` is gone: left to you", "new", "expand_symmetry"
    ),
    removed(14, "sparse_tensor.tensor", "use `sparse_tensor.assemble`, which takes tensors"),
    removed(16, "sparse_tensor.lex_insert", "use `tensor.insert`, and pass its result on"),
]
