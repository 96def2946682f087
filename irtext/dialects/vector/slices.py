"""Ops that take a block of lanes out of a vector, or put one in."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import VectorType
from irtext.dialects.common.attributes import I64_ARRAY_ATTR, I64_ATTR
from irtext.dialects.common.constants import integers_in, unsigned
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import VECTOR, checked_late, such_that
from irtext.dialects.vector.base import axes_of, dialect

_FLAT = such_that("vector of rank 1", VectorType, lambda found: found.rank == 1)
_SCALABLE = such_that(
    "scalable vector of rank 1", VectorType, lambda found: found.scalable == (True,)
)


def _confine(
    op: Operation, subject: str, numbers: Sequence[int], shape: Sequence[int], least: int
) -> None:
    """Counting from `least`, each dimension offers as many numbers as its size."""
    for dim, (number, size) in enumerate(zip(numbers, shape, strict=False)):
        if not least <= number < least + size:
            raise op.error(
                f"expected {subject} dimension {dim} to be confined to [{least}, {least + size})"
            )


def _check_block(op: Operation, noun: str, sizes: Sequence[int], whole: VectorType) -> None:
    """The block that starts at `offsets` is contiguous and lies within the whole."""
    if any(stride != 1 for stride in integers_in(op, "strides")):
        raise op.error("expected strides to be confined to [1, 2)")
    ends = [offset + size for offset, size in zip(integers_in(op, "offsets"), sizes, strict=True)]
    _confine(op, f"sum(offsets, {noun})", [max(end, 1) for end in ends], whole.shape, 1)


def _check_whole_size(op: Operation, dim: int, size: int, whole: int) -> None:
    if size != whole:
        raise op.error(
            f"expected size at idx={dim} to match the corresponding base size from the input "
            f"vector ({size} vs {whole})",
            hint="a scalable dimension cannot be cut",
        )


def _sliced(op: Operation) -> VectorType:
    source, sizes = op.type("source", VectorType), integers_in(op, "sizes")
    return VectorType([*sizes, *source.shape[len(sizes) :]], source.element_type, source.scalable)


def extracted_block_fits(op: Operation) -> None:
    source = op.type("source", VectorType)
    offsets, sizes = integers_in(op, "offsets"), integers_in(op, "sizes")
    if not len(offsets) == len(sizes) == len(integers_in(op, "strides")):
        raise op.error("expected offsets, sizes and strides attributes of same size")
    if len(offsets) > source.rank:
        raise op.error("expected offsets attribute of rank no greater than vector rank")
    _confine(op, "offsets", offsets, source.shape, 0)
    _confine(op, "sizes", sizes, source.shape, 1)
    _check_block(op, "sizes", sizes, source)
    if op.result.type is not (expected := _sliced(op)):
        raise op.error(f"expected result type to be '{expected}'")
    for dim, (whole, is_scalable) in enumerate(axes_of(source)):
        if is_scalable:
            _check_whole_size(op, dim, expected.shape[dim], whole)


dialect.op(
    "extract_strided_slice",
    operands={"source": VECTOR},
    results={"result": checked_late(VECTOR)},
    attributes=dict.fromkeys(["offsets", "sizes", "strides"], I64_ARRAY_ATTR),
    traits=[Trait.PURE],
    format="$source attr-dict `:` type($source) `to` type($result)",
    implied_results=_sliced,
    checks=[same_elements("source", "result", "operand and result"), extracted_block_fits],
)


def inserted_block_fits(op: Operation) -> None:
    block, dest = op.type("valueToStore", VectorType), op.type("dest", VectorType)
    offsets, leading = integers_in(op, "offsets"), dest.rank - block.rank
    if len(offsets) != dest.rank:
        raise op.error("expected offsets of same size as destination vector rank")
    if len(integers_in(op, "strides")) != block.rank:
        raise op.error("expected strides of same size as source vector rank")
    if leading < 0:
        raise op.error("expected source rank to be no greater than destination rank")
    _confine(op, "offsets", offsets, dest.shape, 0)
    _check_block(op, "source vector shape", [0] * leading + list(block.shape), dest)
    for dim, (size, is_scalable) in enumerate(axes_of(block)):
        if is_scalable != dest.scalable[leading + dim]:
            raise op.error(f"mismatching scalable flags (at source vector idx={dim})")
        if is_scalable:
            _check_whole_size(op, dim, size, dest.shape[leading + dim])


dialect.op(
    "insert_strided_slice",
    operands={"valueToStore": VECTOR, "dest": VECTOR},
    results={"result": VECTOR},
    attributes=dict.fromkeys(["offsets", "strides"], I64_ARRAY_ATTR),
    types=[same_type("dest", "result")],
    traits=[Trait.PURE],
    format="$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
    checks=[same_elements("valueToStore", "result", "operand #0 and result"), inserted_block_fits],
)


def aligned_to(name: str, noun: str) -> Check:
    def check(op: Operation) -> None:
        position = unsigned(op, "pos")
        if position % op.type(name, VectorType).shape[0]:
            raise op.error(f"failed to verify that position is a multiple of the {noun} length.")

    return check


dialect.op(
    "scalable.extract",
    operands={"source": _SCALABLE},
    results={"result": _FLAT},
    attributes={"pos": I64_ATTR},
    traits=[Trait.PURE],
    format="$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
    checks=[
        same_elements("source", "result"),
        aligned_to("result", "result"),
    ],
)

dialect.op(
    "scalable.insert",
    operands={"valueToStore": _FLAT, "dest": _SCALABLE},
    results={"result": _SCALABLE},
    attributes={"pos": I64_ATTR},
    types=[same_type("dest", "result")],
    traits=[Trait.PURE],
    format="$valueToStore `,` $dest `[` $pos `]` attr-dict"
    " `:` type($valueToStore) `into` type($dest)",
    checks=[
        same_elements("valueToStore", "dest"),
        aligned_to("valueToStore", "source"),
    ],
)
