"""Rules for attributes that only the generic form shows."""

from __future__ import annotations

import re

from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Unfamiliar
from irtext.upgrade.rules.spellings import small_integers

_SIZE_LISTS = ("static_sizes", "static_low", "static_high")
_OTHER_LISTS = "static_offsets static_strides position transp mask mask_dim_sizes reduction_dims"
_LISTS = (*_SIZE_LISTS, *_OTHER_LISTS.split())
_VECTORS = ("case_operand_segments", "structIndices")
_NEW_KEYS = {
    "affine.for": {"lower_bound": "lowerBoundMap", "upper_bound": "upperBoundMap"},
    "func.func": {"type": "function_type"},
    "gpu.func": {"type": "function_type"},
    "llvm.func": {"type": "function_type"},
    "llvm.getelementptr": {"structIndices": "rawConstantIndices"},
    "llvm.mlir.global": {"type": "global_type"},
    "vector.extract": {"position": "static_position"},
    "vector.insert": {"position": "static_position"},
    "vector.transpose": {"transp": "permutation"},
}
_GPU_ENUMS = {"dimension": "dim", "mode": "shuffle_mode", "op": "all_reduce_op"}
_NUMBERED_LINKAGES = """
    private internal available_externally linkonce weak common appending extern_weak linkonce_odr
    weak_odr external
"""
_LINKAGES = _NUMBERED_LINKAGES.split()


@rule(Form.GENERIC, if_valid=lambda op: any(old in op.attributes for old in _NEW_KEYS[op.name]))
def renamed_key(cursor: RuleCursor) -> Edits:
    entries = cursor.attributes()
    for old, new in _NEW_KEYS[cursor.name].items():
        if old in entries and new not in entries:
            yield Edit(entries[old].start, entries[old].key_end, new)


@rule(Form.GENERIC)
def integer_array(cursor: RuleCursor) -> Edits:
    for key, entry in cursor.attributes().items():
        value = cursor.value_of(entry)
        if key in _LISTS and value.text.startswith("["):
            items = cursor.value(value, ArrayAttr).items
            numbers = [each.value for each in items if isinstance(each, IntegerAttr)]
            if len(numbers) != len(items):
                raise Unfamiliar
            if key in _SIZE_LISTS:
                numbers = [DYNAMIC if number == -1 else number for number in numbers]
            yield value.becomes(
                array_of(32 if cursor.name == "llvm.shufflevector" else 64, numbers)
            )
        elif key in _VECTORS and value.text.startswith("dense<"):
            yield value.becomes(array_of(32, small_integers(value)))


def array_of(width: int, numbers: list[int]) -> str:
    return f"array<i{width}{': ' * bool(numbers)}{', '.join(map(str, numbers))}>"


@rule(Form.GENERIC)
def iterator_types(cursor: RuleCursor) -> Edits:
    listed, dialect = cursor.attribute("iterator_types"), cursor.name.partition(".")[0]
    cursor.move_to(listed.start)
    for item in cursor.bracketed("[]").items:
        if re.fullmatch(r'"\w+"', item.text):
            yield item.becomes(f"#{dialect}.iterator_type<{item.text[1:-1]}>")


@rule(Form.GENERIC)
def gpu_enum(cursor: RuleCursor) -> Edits:
    for key, entry in cursor.attributes().items():
        value = cursor.value_of(entry)
        if key in _GPU_ENUMS and re.fullmatch(r'"\w+"', value.text):
            yield value.becomes(f"#gpu<{_GPU_ENUMS[key]} {value.text[1:-1]}>")


@rule(Form.GENERIC)
def loop_segments(cursor: RuleCursor) -> Edits:
    if cursor.attributes().keys() & {"operandSegmentSizes", "operand_segment_sizes"}:
        return
    maps = (cursor.attribute(f"{end}BoundMap") for end in ("lower", "upper"))
    counts = [cursor.value(each, AffineMap).input_count for each in maps]
    counts.append(len(cursor.generic_signature()[0]) - sum(counts))
    yield cursor.with_entry(f"operandSegmentSizes = {array_of(32, counts)}")


@rule(Form.GENERIC)
def new_segments(cursor: RuleCursor) -> Edits:
    entries, count = cursor.attributes(), len(cursor.generic_signature()[0])
    entry = entries.get("operandSegmentSizes") or entries.get("operand_segment_sizes")
    written = cursor.value_of(entry).code.partition(":")[2] if entry else ""
    old = [int(size) for size in re.findall(r"\b\d{1,9}\b", written)]
    match cursor.name, old:
        case "bufferization.alloc_tensor", [_, _]:
            new = [*old, 0]
        case "tensor.pad", [_, _, _, 0]:
            new = old[:3]
        case "gpu.launch", [] if count in (6, 7):
            new = [0, *[1] * 6, 0, 0, 0, count - 6]
        case "gpu.launch", [*sizes, shared] if len(old) == 8:
            new = [*sizes, 0, 0, 0, shared]
        case "gpu.launch_func", [*sizes, arguments] if len(old) == 8:
            new = [*sizes, 0, 0, 0, 0, arguments, 0]
        case "gpu.launch_func", [*sizes, shared, arguments] if len(old) == 9:
            new = [*sizes, 0, 0, 0, shared, arguments, 0]
        case "llvm.intr.assume", [] if "op_bundle_sizes" not in entries:
            yield cursor.with_entry("op_bundle_sizes = array<i32>")
            return
        case "llvm.invoke", [_, _, _] if "op_bundle_sizes" not in entries:
            new = [*old, 0]
            yield cursor.with_entry("op_bundle_sizes = array<i32>")
        case "llvm.call" | "llvm.call_intrinsic", [] if "op_bundle_sizes" not in entries:
            bundles = "op_bundle_sizes = array<i32>"
            yield cursor.with_entry(f"{bundles}, operandSegmentSizes = {array_of(32, [count, 0])}")
            return
        case _:
            return
    if entry:
        yield cursor.value_of(entry).becomes(array_of(32, new))
    else:
        yield cursor.with_entry(f"operandSegmentSizes = {array_of(32, new)}")


@rule(Form.GENERIC)
def in_bounds(cursor: RuleCursor) -> Edits:
    if "in_bounds" not in cursor.attributes():
        rank = len(cursor.value(cursor.attribute("permutation_map"), AffineMap).results)
        yield cursor.with_entry(f"in_bounds = [{', '.join(['false'] * rank)}]")


@rule(Form.GENERIC)
def linkage(cursor: RuleCursor) -> Edits:
    value = cursor.attribute("linkage")
    number = re.fullmatch(r"(\d\d?)(?:\s*:\s*i64)?", value.code)
    if number and int(number[1]) < len(_LINKAGES):
        yield value.becomes(f"#llvm.linkage<{_LINKAGES[int(number[1])]}>")


@rule(Form.GENERIC)
def no_wrap_flags(cursor: RuleCursor) -> Edits:
    entries = cursor.attributes()
    if "inbounds" in entries and "noWrapFlags" not in entries:
        yield Edit(entries["inbounds"].start, entries["inbounds"].end, "noWrapFlags = 3 : i32")


@rule(Form.GENERIC)
def static_basis(cursor: RuleCursor) -> Edits:
    if "static_basis" not in cursor.attributes():
        count = len(cursor.generic_signature()[0]) - 1
        yield cursor.with_entry(f"static_basis = {array_of(64, [DYNAMIC] * count)}")


@rule(Form.GENERIC)
def constant_indices(cursor: RuleCursor) -> Edits:
    if not cursor.attributes().keys() & {"structIndices", "rawConstantIndices"}:
        dynamic = [-(2**31)] * (len(cursor.generic_signature()[0]) - 1)
        yield cursor.with_entry(f"rawConstantIndices = {array_of(32, dynamic)}")
