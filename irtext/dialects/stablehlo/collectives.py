"""The ops that every device of a group takes part in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import floordiv, mul
from typing import Any

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, optional, variadic
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    IntegerType,
    Shape,
    Signedness,
    TensorType,
    element_type_of,
    i32,
)
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.regions import ends_with
from irtext.dialects.common.rules import equal_elements
from irtext.dialects.common.shaped import shape_of
from irtext.dialects.common.types import exactly
from irtext.dialects.stablehlo.attributes import (
    I64_ELEMENTS,
    NON_NEGATIVE,
    POSITIVE,
    ChannelHandleAttr,
)
from irtext.dialects.stablehlo.base import RETURN, dialect
from irtext.dialects.stablehlo.bodies import check_reducer, promoted, two_elements
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.meshes import MeshGroupsAttr
from irtext.dialects.stablehlo.parts import number, tensor, tensors
from irtext.dialects.stablehlo.shapes import (
    Size,
    check_count,
    check_dimensions,
    check_multiple,
    check_shape,
    reshaped,
    scalar,
    without,
)
from irtext.dialects.stablehlo.types import TENSOR, tensor_of

_UI32 = IntegerType(32, Signedness.UNSIGNED)
_CHANNEL = optional(ChannelHandleAttr.constraint)
_GROUPS = AttributeConstraint(
    f"{I64_ELEMENTS.description} or {MeshGroupsAttr.constraint.description}",
    lambda found: I64_ELEMENTS.allows(found) or isinstance(found, MeshGroupsAttr),
)
_PADDING = -1
"""It fills up the groups that are smaller than others."""


def _check_distinct(op: Operation, noun: str, ids: Sequence[int]) -> None:
    seen: set[int] = set()
    for each in ids:
        if each < 0 or each in seen:
            fault = "is negative" if each < 0 else "seen more than once"
            raise op.error(f"{noun} #{each} {fault}")
        seen.add(each)


def groups_share_out_the_replicas(*, may_differ: bool = False, may_skip: bool = False) -> Check:
    """Each replica is in one group. The groups `may_differ` in size, or `may_skip` replicas."""

    def check(op: Operation) -> None:
        groups = op.attributes["replica_groups"]
        if not isinstance(groups, DenseElementsAttr):
            return
        if groups.type.rank != 2:
            raise op.error("replica groups should be a rank 2 tensor")
        if "use_global_device_ids" in op.attributes and not groups.type.element_count:
            raise op.error("if `use_global_device_ids` is set, the replica groups cannot be empty")
        ids = groups.values[:2] if groups.is_splat else groups.values
        ids = [each for each in ids if each != _PADDING or not may_differ]
        _check_distinct(op, "replica id", ids)
        if not may_skip and (missing := set(range(len(ids))).difference(ids)):
            raise op.error(f"replica id #{min(missing)} not seen in replica groups")

    return check


def global_ids_need_a_channel(least: int) -> Check:
    def check(op: Operation) -> None:
        channel = op.attributes.get("channel_handle")
        handle = channel.handle if isinstance(channel, ChannelHandleAttr) else 0
        if "use_global_device_ids" in op.attributes and handle < least:
            raise op.error(
                f"channel_id must be at least {least} when use_global_device_ids is set, "
                f"but got {handle}"
            )

    return check


def mesh_is_defined(op: Operation, tables: SymbolTables) -> None:
    groups = op.attributes["replica_groups"]
    mesh = groups.mesh if isinstance(groups, MeshGroupsAttr) else None
    if isinstance(mesh, SymbolRefAttr) and tables.lookup(op, mesh) is None:
        raise op.error(f"replica_groups: mesh symbol '{mesh.root}' not found")


def _declare(
    name: str, before: dict[str, AttributeConstraint], flags: Sequence[str], **rest: Any
) -> None:
    rest.setdefault("operands", {"operands": variadic(TENSOR)})
    rest.setdefault("results", {"results": variadic(TENSOR)})
    groups = {"replica_groups": _GROUPS, "channel_handle": _CHANNEL}
    dialect.op(
        name,
        attributes=before | groups | dict.fromkeys(flags, FLAG),
        symbol_checks=[mesh_is_defined],
        **rest,
    )


def _check_cut(op: Operation, whole: TensorType, part: TensorType, name: str) -> None:
    """`part` is one of several equal pieces of `whole`, along the dimension of this name."""
    along = number(op, name)
    check_count(op, "one rank", part.rank, whole.rank, "the other")
    check_dimensions(op, whole.rank, **{name: [along]})
    others = without(part.shape, along), without(whole.shape, along)
    check_shape(op, "the other dimensions", *others)
    check_multiple(
        op, f"the whole size at {name}", whole.shape[along], part.shape[along], "a part's"
    )


def elements_are_kept_pairwise(op: Operation) -> None:
    if [*map(element_type_of, op.operand_types)] != [*map(element_type_of, op.result_types)]:
        raise op.error("requires a result of the same element type for each operand")


def results_join_the_operands(op: Operation) -> None:
    for operand, result in zip(tensors(op, "operands"), tensors(op, "results"), strict=True):
        _check_cut(op, result, operand, "all_gather_dim")


def _regrouped(name: str, resize: Callable[[int, int], int], op: Operation) -> list[Type]:
    """One dimension is joined from, or shared out among, the members of a group of replicas."""
    groups, along = op.attributes["replica_groups"], number(op, name)
    count = groups.type.shape[-1] if isinstance(groups, DenseElementsAttr) else None
    shapes = [list(shape_of(each)) for each in op.operand_types]
    for shape in shapes:
        size = shape[along]
        shape[along] = resize(size, count) if size is not None and count else None
    return [*map(with_shape, op.operand_types, shapes)]


_declare(
    "all_gather",
    {"all_gather_dim": NON_NEGATIVE},
    ["use_global_device_ids"],
    implied_results=partial(_regrouped, "all_gather_dim", mul),
    checks=[
        elements_are_kept_pairwise,
        groups_share_out_the_replicas(),
        global_ids_need_a_channel(0),
        results_join_the_operands,
    ],
)


def _exchanged(op: Operation) -> list[TensorType]:
    split, joined = number(op, "split_dimension"), number(op, "concat_dimension")
    count, operands = number(op, "split_count"), tensors(op, "operands")
    for each in operands:
        check_dimensions(op, each.rank, split_dimension=[split])
        check_dimensions(op, each.rank, concat_dimension=[joined])
        check_multiple(op, "the size at split_dimension", each.shape[split], count, "split_count")

    def exchange(shape: Shape) -> list[Size]:
        sizes = list(shape)
        sizes[split] = (size := sizes[split]) and size // count
        sizes[joined] = (size := sizes[joined]) and size * count
        return sizes

    return [reshaped(exchange, each) for each in operands]


def each_replica_gets_a_piece(op: Operation) -> None:
    groups = op.attributes["replica_groups"]
    if isinstance(groups, DenseElementsAttr):
        size = groups.type.shape[0] and groups.type.shape[1]
        check_count(op, "group size", size or 0, number(op, "split_count"), "split_count")


_declare(
    "all_to_all",
    {"split_dimension": NON_NEGATIVE, "concat_dimension": NON_NEGATIVE, "split_count": POSITIVE},
    [],
    implied_results=Inferred(_exchanged),
    checks=[elements_are_kept_pairwise, groups_share_out_the_replicas(), each_replica_gets_a_piece],
)


def _data_of(op: Operation) -> list[TensorType]:
    """With a dynamic root, the last operand has a root for each of the others."""
    data = tensors(op, "operands")
    roots = data.pop() if data and "has_dynamic_root" in op.attributes else None
    if not data:
        raise op.error("requires at least one data operand")
    if roots and (roots.shape != (len(data),) or roots.element_type not in (i32, _UI32)):
        raise op.error(f"expects the last operand to be 'tensor<{len(data)}xi32>', got '{roots}'")
    return data


def computation_reduces_the_data(op: Operation) -> None:
    data = _data_of(op)
    elements = [check_reducer(op, op.regions[0], [each])[0] for each in data]
    check_results(op, [*map(TensorType.with_element_type, data, elements)])


for _name, _flags in (("all_reduce", []), ("collective_reduce", ["has_dynamic_root"])):
    _declare(
        _name,
        {},
        ["use_global_device_ids", *_flags],
        regions={"computation": ONE_BLOCK},
        implied_results=promoted(_data_of),
        implied_arguments=two_elements,
        checks=[
            groups_share_out_the_replicas(may_differ=True),
            global_ids_need_a_channel(1),
            computation_reduces_the_data,
        ],
        region_checks=[ends_with(RETURN)],
    )

_declare(
    "collective_broadcast",
    {},
    ["has_dynamic_root"],
    implied_results=Inferred(_data_of),
    checks=[groups_share_out_the_replicas(may_skip=True)],
)


def result_is_a_piece_of_the_sum(op: Operation) -> None:
    operand, result = tensor(op, "operand"), tensor(op, "result")
    _check_cut(op, operand, result, "scatter_dimension")
    if operand.shape[number(op, "scatter_dimension")] == 0:
        raise op.error("operand dimension size at scatter_dimension cannot be zero")
    (element,) = check_reducer(op, op.regions[0], [operand])
    if result.element_type is not element:
        raise op.error(
            f"result element-type is expected to be '{element}', but got '{result.element_type}'"
        )


_declare(
    "reduce_scatter",
    {"scatter_dimension": NON_NEGATIVE},
    ["use_global_device_ids"],
    operands={"operand": TENSOR},
    results={"result": TENSOR},
    regions={"computation": ONE_BLOCK},
    implied_results=promoted(partial(_regrouped, "scatter_dimension", floordiv)),
    implied_arguments=two_elements,
    checks=[
        groups_share_out_the_replicas(),
        global_ids_need_a_channel(1),
        result_is_a_piece_of_the_sum,
    ],
)


def each_device_sends_and_receives_once(op: Operation) -> None:
    pairs = op.attribute("source_target_pairs", DenseElementsAttr)
    check_shape(op, "source_target_pairs", pairs.type.shape, (None, 2))
    ids = pairs.values[:4] if pairs.is_splat else pairs.values
    _check_distinct(op, "source", ids[::2])
    _check_distinct(op, "target", ids[1::2])


_LIKE_OPERAND = Inferred(lambda op: op.operand_types)

dialect.op(
    "collective_permute",
    operands={"operand": TENSOR},
    results={"result": TENSOR},
    attributes={"source_target_pairs": I64_ELEMENTS, "channel_handle": _CHANNEL},
    implied_results=_LIKE_OPERAND,
    checks=[equal_elements, each_device_sends_and_receives_once],
)
dialect.op(
    "cross-replica-sum",
    operands={"operand": TENSOR},
    results={"result": TENSOR},
    attributes={"replica_groups": I64_ELEMENTS},
    implied_results=_LIKE_OPERAND,
    traits=[Trait.PURE],
)

for _name in ("replica_id", "partition_id"):
    dialect.op(
        _name,
        results={"result": tensor_of(exactly(_UI32, "32-bit unsigned integer"))},
        implied_results=Inferred(lambda op: scalar(_UI32)),
        traits=[Trait.PURE],
        format="attr-dict `:` type($result)",
    )
