"""The changes that leave an op valid and give it another meaning."""

from irtext.history.change import changed

MEANINGS = [
    changed(
        15,
        "linalg.dot linalg.matvec linalg.vecmat linalg.matmul linalg.batch_matvec "
        "linalg.batch_matmul linalg.mmt4d linalg.contract linalg.conv_1d linalg.conv_2d "
        "linalg.conv_3d linalg.conv_1d_nwc_wcf linalg.conv_1d_ncw_fcw linalg.conv_2d_nhwc_hwcf "
        "linalg.conv_2d_nhwc_fhwc linalg.conv_2d_nchw_fchw linalg.conv_3d_ndhwc_dhwcf "
        "linalg.conv_3d_ncdhw_fcdhw linalg.depthwise_conv_1d_nwc_wc "
        "linalg.depthwise_conv_2d_nhwc_hwc linalg.depthwise_conv_2d_nhwc_hwcm "
        "linalg.pooling_nhwc_sum linalg.pooling_ndhwc_sum",
        "it adds values of type `i1` by `or`, and no longer by `xor`",
        "sum_of_bits",
    ),
    changed(
        16,
        "vector.transfer_read vector.transfer_write",
        "its mask is in the order of the memory, and not of the vector",
        "mask_order",
    ),
    changed(
        18,
        "linalg.conv_2d_ngchw_fgchw",
        "its filter has the features before the groups, and not after them",
        "grouped_filter",
    ),
    changed(
        22,
        "memref.atomic_rmw affine.parallel",
        "in generic form, its kinds have other numbers",
        "kind_numbers",
    ),
]
