"""Ops with a body: JAX's `shard_map`, and a call that has been inlined under its name."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation, Region
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import quoted
from irtext.core.values.types import RankedType, TensorType
from irtext.dialects.common.attributes import STRING_ATTR
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.regions import declare_yield, ends_with, terminator_of
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.common.types import ANY_TYPE
from irtext.dialects.sdy.base import SHARDS_RESULTS, Blame, blame, dialect
from irtext.dialects.sdy.meshes import Mesh
from irtext.dialects.sdy.sharding_checks import check_not_manual, check_shardings, common_mesh
from irtext.dialects.sdy.shardings import SHARDING_LIST, ManualAxes, Sharding, ShardingPerValue
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader


def _read_shardings(reader: Reader) -> ShardingPerValue:
    shardings = SHARDING_LIST.read(reader)
    if shardings is None:
        raise reader.missing("expected '['")
    return ShardingPerValue(shardings)


def _read_body(reader: Reader) -> Region:
    return reader.region(reader.delimited("()", reader.argument))


def _print_body(printer: Printer, body: Region) -> str:
    arguments = ", ".join(map(printer.argument, body.blocks[0].arguments))
    return f"({arguments}) {printer.region(body, entry_arguments=False)}"


dialect.directives["Shardings"] = Directive(
    _read_shardings, lambda printer, stated: SHARDING_LIST.spell(stated.shardings, printer)
)
dialect.directives["Body"] = Directive(_read_body, _print_body)


def _local_type(
    whole: RankedType, sharding: Sharding, mesh: Mesh, manual: Sequence[str], error: Blame
) -> Type:
    """The piece that one device has once the manual axes have cut a tensor."""
    shape = list(whole.shape)
    for position, axes in enumerate(sharding.axes_by_dimension):
        for before, after in pairwise(axes):
            if after.name in manual and before.name not in manual:
                raise error(
                    "must have all manual axes come before free axes in its dimension sharding "
                    f"at index {position}. Saw manual axis {after} after free axis {before}"
                )
        size, pieces = shape[position], mesh.size_of(axis for axis in axes if axis.name in manual)
        if size and size % pieces:
            raise error(f"dimension size {size} is not divisible by the manual axes size {pieces}")
        shape[position] = size and size // pieces
    return TensorType(shape, whole.element_type)


def _check_pieces(
    op: Operation, noun: str, name: str, wholes: Sequence[Type], pieces: Sequence[Type]
) -> None:
    stated, manual = op.attribute(name, ShardingPerValue), op.attribute("manual_axes", ManualAxes)
    meshes = check_shardings(op, stated, wholes, blame(op, noun))
    if len(wholes) != len(pieces):
        raise op.error(
            f"number of op {noun}s and region {noun}s must match. "
            f"Op has {len(wholes)} op {noun}s and {len(pieces)} region {noun}s"
        )
    for at, (whole, piece) in enumerate(zip(wholes, pieces, strict=True)):
        if isinstance(whole, RankedType):
            error = blame(op, f"{noun} sharding at index {at}:")
            expected = _local_type(whole, stated.shardings[at], meshes[at], manual.names, error)
            if piece is not expected:
                raise op.error(
                    f"{noun} shape, corresponding sharding, and region {noun} shape at index {at} "
                    f"must match. Expected local shape '{expected}', actual local shape '{piece}'"
                )


def _body_works_on_pieces(op: Operation, _: SymbolTables) -> None:
    returned = terminator_of(op.regions[0]).operand_types
    _check_pieces(op, "operand", "in_shardings", op.operand_types, op.body.argument_types)
    _check_pieces(op, "result", "out_shardings", op.result_types, returned)


def _manual_axes_are_of_the_one_mesh(op: Operation, _: SymbolTables) -> None:
    shardings = [
        sharding
        for name in ("in_shardings", "out_shardings")
        for sharding in op.attribute(name, ShardingPerValue).shardings
    ]
    mesh = common_mesh(shardings, op)
    for name in op.attribute("manual_axes", ManualAxes).names if shardings else ():
        if mesh is None:
            raise op.error(
                "all in and out shardings must be bound to the same mesh or an empty mesh."
            )
        if name not in mesh.sizes:
            raise op.error(f"unknown manual axis: {quoted(name)}")


def _axes_are_still_free(op: Operation) -> None:
    check_not_manual(op, op.attribute("manual_axes", ManualAxes).names, op.error)


def _body_has_the_signature(op: Operation) -> None:
    taken, returned = op.body.argument_types, terminator_of(op.regions[0]).operand_types
    if returned != op.result_types:
        raise not_as_inferred(op, *returned)
    if len(taken) != len(op.operands):
        raise op.error(
            "number of block arguments must match the number of operands: "
            f"{len(taken)} != {len(op.operands)}"
        )
    for position, (inner, outer) in enumerate(zip(taken, op.operand_types, strict=True)):
        if inner is not outer:
            raise op.error(
                f"expected the type of the {position}'th block argument to match the type of the "
                f"corresponding operand: '{inner}' vs '{outer}'"
            )


def _shardings_suit_the_signature(op: Operation, _: SymbolTables) -> None:
    for name, types in (("in_shardings", op.operand_types), ("out_shardings", op.result_types)):
        if name in op.attributes:
            check_shardings(op, op.attribute(name, ShardingPerValue), types, blame(op, name))


_VALUES = variadic(ANY_TYPE)
_TRAITS: list[Listed] = [
    Trait.ISOLATED_FROM_ABOVE,
    Trait.AS_PURE_AS_ITS_BODY,
    SHARDS_RESULTS("out_shardings"),
]
_IN, _OUT = (
    f"`{name}` `` `=` `` custom<Shardings>(${name})" for name in ("in_shardings", "out_shardings")
)
_BODY = "custom<Body>($body) attr-dict `:` functional-type(operands, results)"

dialect.op(
    "manual_computation",
    operands={"tensors": _VALUES},
    attributes={
        "in_shardings": ShardingPerValue.constraint,
        "out_shardings": ShardingPerValue.constraint,
        "manual_axes": ManualAxes.constraint,
    },
    results={"results": _VALUES},
    regions={"body": ONE_BLOCK},
    traits=_TRAITS,
    format=f"`(` operands `)` {_IN} {_OUT} `manual_axes` `` `=` `` $manual_axes {_BODY}",
    context_checks=[_axes_are_still_free],
    region_checks=[ends_with("sdy.return")],
    symbol_checks=[_body_works_on_pieces, _manual_axes_are_of_the_one_mesh],
)
dialect.op(
    "named_computation",
    operands={"operands": _VALUES},
    attributes={
        "name": STRING_ATTR,
        "in_shardings": optional(ShardingPerValue.constraint),
        "out_shardings": optional(ShardingPerValue.constraint),
    },
    results={"results": _VALUES},
    regions={"body": ONE_BLOCK},
    traits=_TRAITS,
    format=f"`<` $name `>` `` `(` $operands `)` ({_IN}^)? ({_OUT}^)? {_BODY}",
    implied_results=yielded,
    implied_arguments=lambda op, _: op.operand_types,
    region_checks=[ends_with("sdy.return"), _body_has_the_signature],
    symbol_checks=[_shardings_suit_the_signature],
)
declare_yield(dialect, "return", "results")
