"""What older releases kept in an op's properties. Bytecode stores those by position alone."""

FIRST_WITH_NATIVE_PROPERTIES = 19

_LOST = {
    "llvm.call": {"branch_weights": 21},
    "llvm.func": {"memory": 20, "approx_func_fp_math": 22, "unsafe_fp_math": 22},
    "llvm.getelementptr": {"inbounds": 21},
    "llvm.mlir.global": {"dbg_expr": 20},
    **{f"llvm.intr.lifetime.{end}": {"size": 22} for end in ("start", "end")},
    **{f"llvm.intr.vector.reduce.{name}": {"reassoc": 18} for name in ("fadd", "fmul")},
    "gpu.launch": {"kernelFunc": 22, "kernelModule": 22},
}
"""Attributes, and the release that dropped or renamed each. No other op that lost one
can be mistaken for today's: its record has too many fields, or they break their constraints."""
_GAINED = {
    "func.call": {"no_inline": 20, "arg_attrs": 21, "res_attrs": 21},
    "func.func": {"no_inline": 20},
}
"""The release that added each. The reader can mostly tell that by itself, but it must never be in
doubt about these ops, which nearly every file has."""
_GAINED_BY_STABLEHLO = frozenset(
    ["algorithm", "has_dynamic_root", "result_accuracy", "result_tilings", "source_target_pairs"]
)
"""All that its ops have gained since they have properties. Its releases are not those of LLVM."""
_ONCE_OPTIONAL = {
    ("llvm.alloca", "elem_type"): 18,
    ("llvm.getelementptr", "elem_type"): 18,
    ("tosa.rescale", "input_unsigned"): 21,
    ("tosa.rescale", "output_unsigned"): 21,
    ("vector.transfer_read", "in_bounds"): 19,
    ("vector.transfer_write", "in_bounds"): 19,
}
"""The release that made each required. The two kinds are stored differently."""


def came_later(release: int | None, op_name: str, name: str) -> bool:
    return release is not None and release < _GAINED.get(op_name, {}).get(name, 0)


def was_always_there(op_name: str, name: str) -> bool:
    return op_name.startswith("stablehlo.") and name not in _GAINED_BY_STABLEHLO


def was_optional(release: int | None, op_name: str, name: str) -> bool:
    return release is not None and release < _ONCE_OPTIONAL.get((op_name, name), 0)


def attributes_lost_since(release: int | None, op_name: str) -> list[str]:
    lost = _LOST.get(op_name, {})
    return [name for name, dropped_in in lost.items() if release and release < dropped_in]
