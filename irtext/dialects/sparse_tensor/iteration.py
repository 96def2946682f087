"""Ops that walk over stored entries: `foreach`, and the way into and out of iteration spaces."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, index
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.relations import element_type
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.common.types import ANY_TYPE, RANKED_TENSOR
from irtext.dialects.sparse_tensor.attributes import LEVEL
from irtext.dialects.sparse_tensor.base import SPARSE_TENSOR, YIELD, dialect, sparse_type
from irtext.dialects.sparse_tensor.types import (
    ITER_SPACE,
    ITERATOR,
    IteratorType,
    IterSpaceType,
    read_level_range,
    spell_level_range,
)
from irtext.sparse.encoding import encoding_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader


def order_covers_the_levels(op: Operation) -> None:
    tensor = op.type("tensor", TensorType)
    encoding = encoding_of(tensor)
    rank = encoding.lvl_rank if encoding else tensor.rank
    if "order" in op.attributes and op.attribute("order", AffineMap).dim_count != rank:
        raise op.error("Level traverse order does not match tensor's level rank", named=False)


def carried_values_fit(op: Operation) -> None:
    carried, results = op.types("initArgs"), op.result_types
    if len(op.body.arguments) != op.type("tensor", TensorType).rank + 1 + len(carried):
        hint = "it takes a coordinate for each dimension, the value, and each init value"
        raise op.error("Unmatched number of arguments in the block", hint=hint, named=False)
    if carried != results:
        what = "types" if len(carried) == len(results) else "number"
        raise op.error(f"Mismatch in {what} of init arguments and results", named=False)
    if op.body.operations[-1].operand_types != results:
        raise op.error("Mismatch in types of yield values and results", named=False)


def body_takes_an_entry(op: Operation) -> None:
    tensor = op.type("tensor", TensorType)
    *coordinates, value = op.body.argument_types[: tensor.rank + 1]
    for position, found in enumerate(coordinates):
        if found is not index:
            raise op.error(f"Expecting Index type for argument at index {position}", named=False)
    if value is not tensor.element_type:
        raise op.error(
            "Unmatched element type between input tensor and block argument, "
            f"expected:{tensor.element_type}, got: {value}",
            named=False,
        )


def space_follows_its_parent(op: Operation) -> None:
    low, space = unsigned(op, "loLvl"), op.type("extractedSpace", IterSpaceType)
    if low >= unsigned(op, "hiLvl"):
        raise op.error("expected smaller level low than level high")
    if bool(op.values("parentIter")) != bool(low):
        hint = "level 0 has no parent; any other level needs 'at %iterator'"
        message = "parent iterator should be specified iff level lower bound equals 0"
        raise op.error(message, hint=hint)
    if not low:
        return
    parent = op.type("parentIter", IteratorType)
    if parent.encoding is not space.encoding:
        raise op.error("mismatch in parent iterator encoding and iteration space encoding.")
    if parent.high != space.low:
        raise op.error(
            "parent iterator should be used to extract an iteration space from a consecutive level."
        )


def _space(op: Operation) -> Type:
    return IterSpaceType(sparse_type(op, "tensor")[1], unsigned(op, "loLvl"), unsigned(op, "hiLvl"))


def space_is_of_the_tensor(op: Operation) -> None:
    if op.result.type is not (expected := _space(op)):
        raise not_as_inferred(op, expected)


def iterator_reaches_the_values(op: Operation) -> None:
    _, encoding = sparse_type(op, "tensor")
    iterator = op.type("iterator", IteratorType)
    if iterator.encoding is not encoding:
        raise op.error("mismatch in tensor encoding and iterator encoding.")
    if iterator.high != encoding.lvl_rank:
        raise op.error("must use last-level iterator to extract values. ")


def _read_levels(reader: Reader) -> list[IntegerAttr]:
    return [IntegerAttr(level, index) for level in read_level_range(reader)]


def _print_levels(printer: Printer, low: IntegerAttr, high: IntegerAttr) -> str:
    return spell_level_range(low.value % 2**64, high.value % 2**64)


dialect.directives["LevelRange"] = Directive(_read_levels, _print_levels)


def _entry(op: Operation, _: int) -> list[Type]:
    tensor = op.type("tensor", RankedType)
    return [*[index] * tensor.rank, tensor.element_type, *op.types("initArgs")]


dialect.op(
    "foreach",
    operands={"tensor": RANKED_TENSOR, "initArgs": variadic(ANY_TYPE)},
    attributes={"order": optional(AFFINE_MAP_ATTR)},
    results={"results": variadic(ANY_TYPE)},
    regions={"region": ONE_BLOCK},
    implicit_terminator=YIELD,
    format="""`in` $tensor (`init` `(` $initArgs^ `)`)? attr-dict `:` type($tensor)
        (`,` type($initArgs)^)? (`->` type($results)^)? `do` $region""",
    implied_results=same_as("initArgs"),
    implied_arguments=_entry,
    checks=[order_covers_the_levels, carried_values_fit, body_takes_an_entry],
)
dialect.op(
    "extract_iteration_space",
    operands={"tensor": SPARSE_TENSOR, "parentIter": optional(ITERATOR)},
    attributes={"loLvl": LEVEL, "hiLvl": LEVEL},
    results={"extractedSpace": ITER_SPACE},
    traits=[Trait.PURE],
    format="""$tensor (`at` $parentIter^)? `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) attr-dict
        `:` type($tensor) (`,` type($parentIter)^)? `->` type($extractedSpace)""",
    implied_results=_space,
    checks=[space_follows_its_parent, space_is_of_the_tensor],
)
dialect.op(
    "extract_value",
    operands={"tensor": SPARSE_TENSOR, "iterator": ITERATOR},
    results={"result": ANY_TYPE},
    types=[element_type("result", of="tensor")],
    traits=[Trait.PURE],
    format="$tensor `at` $iterator attr-dict `:` type($tensor) `,` type($iterator)",
    checks=[iterator_reaches_the_values],
)
