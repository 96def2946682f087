"""Rules for attributes that only the generic form shows."""

from __future__ import annotations

import re

from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Unfamiliar
from irtext.upgrade.rules.spellings import small_integers
from irtext.upgrade.site import Edits, Form, Site, rule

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


@rule(Form.GENERIC)
def renamed_key(site: Site) -> Edits:
    entries = site.attributes()
    for old, new in _NEW_KEYS[site.name].items():
        if old in entries and new not in entries:
            yield Edit(entries[old].start, entries[old].key_end, new)


@rule(Form.GENERIC)
def integer_array(site: Site) -> Edits:
    for key, entry in site.attributes().items():
        value = site.value_of(entry)
        if key in _LISTS and value.text.startswith("["):
            items = site.value(value, ArrayAttr).items
            numbers = [each.value for each in items if isinstance(each, IntegerAttr)]
            if len(numbers) != len(items):
                raise Unfamiliar
            if key in _SIZE_LISTS:
                numbers = [DYNAMIC if number == -1 else number for number in numbers]
            yield value.becomes(_array(32 if site.name == "llvm.shufflevector" else 64, numbers))
        elif key in _VECTORS and value.text.startswith("dense<"):
            yield value.becomes(_array(32, small_integers(site, value)))


def _array(width: int, numbers: list[int]) -> str:
    return f"array<i{width}{': ' * bool(numbers)}{', '.join(map(str, numbers))}>"


@rule(Form.GENERIC)
def iterator_types(site: Site) -> Edits:
    listed, dialect = site.attribute("iterator_types"), site.name.partition(".")[0]
    site.move_to(listed.start)
    for item in site.bracketed("[]").items:
        if re.fullmatch(r'"\w+"', item.text):
            yield item.becomes(f"#{dialect}.iterator_type<{item.text[1:-1]}>")


@rule(Form.GENERIC)
def gpu_enum(site: Site) -> Edits:
    for key, entry in site.attributes().items():
        value = site.value_of(entry)
        if key in _GPU_ENUMS and re.fullmatch(r'"\w+"', value.text):
            yield value.becomes(f"#gpu<{_GPU_ENUMS[key]} {value.text[1:-1]}>")


@rule(Form.GENERIC)
def loop_segments(site: Site) -> Edits:
    if site.attributes().keys() & {"operandSegmentSizes", "operand_segment_sizes"}:
        return
    maps = [site.value(site.attribute(f"{end}BoundMap"), AffineMap) for end in ("lower", "upper")]
    counts = [each.input_count for each in maps]
    counts.append(len(site.generic_signature()[0]) - sum(counts))
    yield site.with_entry(f"operandSegmentSizes = {_array(32, counts)}")


@rule(Form.GENERIC)
def new_segments(site: Site) -> Edits:
    entries, count = site.attributes(), len(site.generic_signature()[0])
    entry = entries.get("operandSegmentSizes") or entries.get("operand_segment_sizes")
    written = site.value_of(entry).code.partition(":")[2] if entry else ""
    old = [int(size) for size in re.findall(r"\b\d{1,9}\b", written)]
    match site.name, old:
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
            yield site.with_entry("op_bundle_sizes = array<i32>")
            return
        case "llvm.invoke", [_, _, _] if "op_bundle_sizes" not in entries:
            new = [*old, 0]
            yield site.with_entry("op_bundle_sizes = array<i32>")
        case "llvm.call" | "llvm.call_intrinsic", [] if "op_bundle_sizes" not in entries:
            bundles = "op_bundle_sizes = array<i32>"
            yield site.with_entry(f"{bundles}, operandSegmentSizes = {_array(32, [count, 0])}")
            return
        case _:
            return
    if entry:
        yield site.value_of(entry).becomes(_array(32, new))
    else:
        yield site.with_entry(f"operandSegmentSizes = {_array(32, new)}")


@rule(Form.GENERIC)
def in_bounds(site: Site) -> Edits:
    if "in_bounds" not in site.attributes():
        rank = len(site.value(site.attribute("permutation_map"), AffineMap).results)
        yield site.with_entry(f"in_bounds = [{', '.join(['false'] * rank)}]")


@rule(Form.GENERIC)
def linkage(site: Site) -> Edits:
    value = site.attribute("linkage")
    number = re.fullmatch(r"(\d\d?)(?:\s*:\s*i64)?", value.code)
    if number and int(number[1]) < len(_LINKAGES):
        yield value.becomes(f"#llvm.linkage<{_LINKAGES[int(number[1])]}>")


@rule(Form.GENERIC)
def no_wrap_flags(site: Site) -> Edits:
    entries = site.attributes()
    if "inbounds" in entries and "noWrapFlags" not in entries:
        yield Edit(entries["inbounds"].start, entries["inbounds"].end, "noWrapFlags = 3 : i32")


@rule(Form.GENERIC)
def static_basis(site: Site) -> Edits:
    if "static_basis" not in site.attributes():
        count = len(site.generic_signature()[0]) - 1
        yield site.with_entry(f"static_basis = {_array(64, [DYNAMIC] * count)}")


@rule(Form.GENERIC)
def constant_indices(site: Site) -> Edits:
    if not site.attributes().keys() & {"structIndices", "rawConstantIndices"}:
        dynamic = [-(2**31)] * (len(site.generic_signature()[0]) - 1)
        yield site.with_entry(f"rawConstantIndices = {_array(32, dynamic)}")
