"""`build` makes each op of the `%roundtrip` lit tests again, from Python values and no results."""

from collections import defaultdict
from fnmatch import fnmatchcase

import pytest

import irtext
from irtext import ir
from irtext.core.context import registry
from irtext.dialects import EnumAttr
from lit_ops import DIALECTS, chunks

STATED = """
    *cast *cast? *.*ext? *.*trunc *.*trunc? *.?itofp *.fpto?i *.?ext *.fpext arith.ext?i *cast??
    *.inttoptr *.ptrtoint *convert stablehlo.uniform_quantize torch.derefine tosa.rescale
    tosa.cast_* llvm.intr.l*rint llvm.intr.l*round llvm.intr.?cmp sparse_tensor.reorder_coo

    *.alloc memref.alloca memref.view memref.reshape tensor.empty tensor.generate tensor.splat
    *.poison llvm.mlir.undef llvm.mlir.zero sparse_tensor.new sparse_tensor.assemble *.init
    stablehlo.*iota stablehlo.reshape stablehlo.broadcast_in_dim stablehlo.rng_bit_generator
    vector.broadcast vector.*_mask vector.step vector.scalable.extract llvm.intr.stepvector
    llvm.intr.vector.extract llvm.intr.get.active.lane.mask gpu.dynamic_shared_memory
    gpu.subgroup_mma_*_matrix nvgpu.mbarrier.* nvgpu.*.descriptor nvgpu.*.accumulator

    *.load affine.vector_load vector.transfer_read llvm.va_arg llvm.landingpad stablehlo.infeed
    stablehlo.recv llvm.call_intrinsic llvm.inline_asm stablehlo.custom_call tosa.custom
    torch.aten.* torch.operator torch.hop_* torch.prim.* torch.nn_module torch.per_tensor_affine.*

    affine.delinearize_index gpu.wait gpu.launch_func gpu.create_cs? gpu.spmm_buffer_size
    nvvm.mbarrier.arrive*

    chlo.scan gpu.warp_execute_on_lane_0 sdy.manual_computation stablehlo.async_start
    stablehlo.dynamic_conv
"""
"""By paragraph: conversions; ops that make a value of a chosen type; those that read one or call
what is not declared; those with a choice of how many results they have; and those with no rule."""

AMBIGUOUS = {
    "chlo.constant_like.value",
    "complex.constant.value",
    "llvm.intr.memcpy.inline.len",
    "llvm.intr.memset.inline.len",
    "llvm.mlir.constant.value",
    "llvm.mlir.global.value",
    "llvm.mlir.global_dtors.data",
    "memref.global.initial_value",
}
"""These allow several attributes that one Python value stands for, such as `1 : i32` and `1`."""


def is_listed(name, listing):
    return any(fnmatchcase(name, pattern) for pattern in listing.split())


def parts_of(op):
    """Its regions are copies, since a region has one owner."""
    definition = op.definition
    regions = definition.region_groups.share_out(op.clone().regions, {})
    parts = {name: op.values(name) for name in definition.operands} | regions
    return parts | {
        name: op.attributes[name] for name in definition.attributes & op.attributes.keys()
    }


def inferred_types(op):
    """None if `build` asks for them."""
    builder = ir.Builder(before=op) if op.parent else ir.Builder()
    try:
        rebuilt = builder.op(op.name, **parts_of(op)).detach()
    except irtext.Error:
        return None
    return rebuilt.result_types if len(rebuilt.results) == len(op.results) else None


def is_valid_with(op, types):
    """Whether the op could have these results too. Its users are left out of that."""
    copy = op.insert_before(op.clone())
    for result, type_ in zip(copy.results, types, strict=True):
        result.type = type_
    try:
        irtext.verify(copy)
    except irtext.Error:
        return False
    finally:
        copy.detach()
    return True


def as_python(attribute):
    """The value that a user would write, or the attribute if there is none."""
    match attribute:
        case ir.UnitAttr():
            return True
        case ir.IntegerAttr(type=ir.i1):
            return bool(attribute.value)
        case ir.IntegerAttr() | ir.FloatAttr() | ir.StringAttr() | ir.TypeAttr() | EnumAttr():
            return attribute.value
        case ir.SymbolRefAttr():
            return str(attribute)
        case ir.DenseArrayAttr():
            return list(attribute.values)
        case ir.ArrayAttr() if ir.UnitAttr() not in attribute.items:
            return [as_python(item) for item in attribute]
    return attribute


@pytest.fixture(scope="module")
def ops():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry.DEFAULT_CONTEXT, "_switched_on", set(DIALECTS))
        yield [op for _, module in chunks() for op in module.walk() if op.definition]


def test_result_types_follow_from_the_other_parts(ops):
    verdicts, seen = defaultdict(set), set()
    for op in ops:
        signature = (op.name, *op.operand_types, *op.result_types, *op.attributes.values())
        if op.results and signature not in seen:
            seen.add(signature)
            types = inferred_types(op)
            if types in (None, op.result_types):
                verdicts["same" if types else "stated"].add(op.name)
            else:
                verdict = "other" if is_valid_with(op, types) else "wrong"
                verdicts[verdict].add(op.name)
    never = verdicts["stated"] - verdicts["same"] - verdicts["other"]
    assert len(verdicts["same"]) > 800
    assert not verdicts["wrong"]
    assert sorted(name for name in never if not is_listed(name, STATED)) == []
    assert [each for each in STATED.split() if not any(is_listed(n, each) for n in never)] == []


def test_python_values_give_the_same_attributes(ops):
    wrong, seen = {}, set()
    for op in ops:
        for name in op.definition.attributes & op.attributes.keys():
            attribute = op.attributes[name]
            if (op.name, name, attribute) in seen or (value := as_python(attribute)) is attribute:
                continue
            seen.add((op.name, name, attribute))
            parts = parts_of(op) | {each: op.types(each) for each in op.definition.results}
            try:
                found = ir.build(op.name, **parts | {name: value}).attributes[name]
            except irtext.Error as error:
                found = error
            if found is not attribute:
                wrong[f"{op.name}.{name}"] = f"{attribute} -> {found}"
    assert wrong.keys() == AMBIGUOUS, wrong


def test_an_implied_entry_block_takes_what_the_text_gives_it(ops):
    """The text may also give more, such as the buffers of a `gpu.func`, so one instance will do."""
    agrees = defaultdict(bool)
    for op in ops:
        rule = op.definition.implied_arguments
        for position, region in enumerate(op.regions):
            if rule and region.blocks:
                agrees[op.name] |= list(rule(op, position)) == region.blocks[0].argument_types
    assert len(agrees) > 100
    assert [name for name in agrees if not agrees[name]] == []
