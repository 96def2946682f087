"""The changes to `tosa`, `stablehlo` and `chlo`."""

from irtext.history.change import VALUE, changed, moved, removed

_CONVOLUTIONS = "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d"
_POOLS = "tosa.avg_pool2d tosa.max_pool2d"
_AXIS_OPS = "argmax concat reverse reduce_all reduce_any reduce_max reduce_min reduce_product"
_BROADCASTING = """
    add sub mul pow intdiv maximum minimum equal greater greater_equal select bitwise_and bitwise_or
    bitwise_xor logical_and logical_or logical_xor logical_left_shift logical_right_shift
    arithmetic_right_shift
"""
_WITH_LISTS = """
    broadcast broadcast_in_dim dynamic_broadcast_in_dim convolution dynamic_conv dynamic_slice fft
    gather map pad reduce reduce_window reverse select_and_scatter slice transpose
"""
_CHLO_BROADCASTING = """
    add and atan2 compare complex divide maximum minimum multiply next_after or polygamma power
    remainder shift_left shift_right_arithmetic shift_right_logical subtract xor zeta
"""


def _each(prefix: str, names: str) -> str:
    return " ".join(prefix + name for name in names.split())


def _with_key(keys: str) -> str:
    return rf"[^\n]*?\b(?:{keys}) ="


TOSA = [
    moved(19, "tosa.div > tosa.intdiv"),
    moved(21, "tosa > tosa: int_div>intdiv reduce_prod>reduce_product"),
    moved(21, "tosa > tosa: variable.read>variable_read variable.write>variable_write"),
    moved(21, "tosa.fully_connected > tosa.reshape", "of a new `tosa.conv2d`", "fully_connected"),
    removed(16, "tosa.reluN", "use `tosa.clamp`"),
    changed(
        16,
        f"{_CONVOLUTIONS} tosa.transpose_conv2d {_POOLS}",
        "lists of integers are `array<...>`",
        "window_lists",
    ),
    changed(
        18,
        _each("tosa.", f"{_AXIS_OPS} reduce_sum"),
        "the `axis` is an `i32`",
        "narrow_axis",
        r"[^\n]*?\baxis = \d++ : i64",
    ),
    changed(
        18,
        _each("tosa.", _BROADCASTING),
        "its operands have one rank, which a new `tosa.reshape` gives them",
        "equal_ranks",
    ),
    changed(
        21,
        "tosa.const tosa.const_shape tosa.custom tosa.variable",
        "`value` is `values`; `identifier` and `config` are `operator_name` and `domain_name`; "
        "`name` is `sym_name`",
        "tosa_keys",
        _with_key("value|identifier"),
    ),
    changed(
        21,
        "tosa.reshape tosa.slice tosa.tile tosa.resize",
        "its lists of sizes are operands, which a new `tosa.const_shape` makes",
        "shape_operands",
        _with_key("new_shape|start|multiples|scale"),
    ),
    changed(
        21,
        "tosa.pad",
        "the padding is a shape, and the value to pad with is an operand of one element",
        "padding",
        _with_key("quantization_info"),
    ),
    changed(
        21,
        "tosa.transpose",
        "the constant operand is the attribute `perms`",
        "permutation",
        rf"{VALUE},",
    ),
    changed(21, "tosa.mul", "the `shift` is an operand", "shift", rf"{VALUE},\s*+{VALUE}[{{:]"),
    changed(
        21,
        f"{_CONVOLUTIONS} tosa.transpose_conv2d tosa.matmul tosa.avg_pool2d tosa.negate",
        "its zero points are operands: those of `quantization_info`, or else zero",
        "zero_points",
        _with_key("quantization_info"),
    ),
    changed(
        20,
        f"{_CONVOLUTIONS} tosa.transpose_conv2d tosa.avg_pool2d",
        "it states the type that it sums in, `acc_type`",
        "accumulator_type",
        r"[^{\n]*+\{(?:dilation|kernel|out_pad) =(?![^}]*acc_type)",
    ),
    changed(21, "tosa.transpose_conv2d", "it has no `out_shape`", "out_shape"),
    changed(
        21,
        f"{_CONVOLUTIONS} {_POOLS}",
        "the last window ends where the padded input does, so padding that no window reads is "
        "dropped, and a new `tosa.slice` drops such input",
        "whole_windows",
    ),
    changed(
        21,
        "tosa.clamp",
        "its bounds are `min_val` and `max_val`, of the element type",
        "clamp_bounds",
        _with_key("m(?:ax|in)_(?:fp|int)"),
    ),
    changed(
        21,
        "tosa.rescale",
        "its multipliers, shifts and zero points are operands, and it says which side is unsigned",
        "rescale",
        _with_key("multiplier"),
    ),
    changed(
        21,
        "tosa.rescale tosa.apply_scale",
        "`double_round` is a `rounding_mode`",
        "rounding",
        _with_key("double_round"),
    ),
    changed(
        22,
        "tosa.argmax tosa.clamp tosa.max_pool2d tosa.maximum tosa.minimum tosa.reduce_max "
        "tosa.reduce_min tosa.resize tosa.rescale tosa.apply_scale",
        "a mode is an enum, and not a string",
        "mode",
        r'[^\n]*?mode = "',
    ),
    changed(21, "tosa.variable", "in generic form, it has a `var_shape`", "variable_shape"),
    changed(22, "tosa.cond_if", "it states its condition's type", "condition", rf"{VALUE}[-{{]"),
]

STABLEHLO = [
    changed(18, names, "lists are `array<...>`, and not `dense<...>`", "dense_lists")
    for names in (_each("stablehlo.", _WITH_LISTS), _each("chlo.broadcast_", _CHLO_BROADCASTING))
]
