"""Matrices that the threads of a subgroup hold together, and their multiplication."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Self

from attrs import field

from irtext.core.declarations.constraints import TypeConstraint, variadic
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import IntegerType, Signedness, VectorType, f16, f32, f64, i8, i32
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import FLAG, INDEX_ATTR
from irtext.dialects.common.devices import NEEDS_CHIP, NvidiaChips
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import as_first_operand, same_as
from irtext.dialects.common.relations import element_type, same_type
from irtext.dialects.common.strides import has_adjacent_elements
from irtext.dialects.common.types import INDEX, MEMREF, containing, exactly, such_that
from irtext.dialects.gpu.base import dialect
from irtext.dialects.gpu.collectives import SCALAR
from irtext.syntax.cursor import SPACE, token
from irtext.syntax.formats.declaring import declare
from irtext.syntax.reading.values import ValueReader

_BYTES = (IntegerType(8, Signedness("si")), IntegerType(8, Signedness("ui")))
_FLOATS = (f16, f32, f64)
_SIZE = token(rf"([0-9]++){SPACE}x")

ELEMENTWISE = Enumeration(
    dialect,
    "mma_element_wise",
    "addf mulf subf maxf minf divf addi muli subi divs divu negatef negates extf".split(),  # noqa: SIM905
    brackets=False,
)


@declare(dialect, "mma_matrix", description="MMAMatrix type")
class MatrixType(DialectType):
    """`!gpu.mma_matrix<16x16xf16, "AOp">`. `operand` is its role in `C += A * B`."""

    shape: tuple[int, ...] = field(converter=tuple)
    element_type: Type
    operand: str

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        shape = []
        while size := reader.match(_SIZE):
            shape.append(reader.integer_value(size[2], size.start()))
        element = reader.type()
        reader.expect(",")
        operand = reader.string()
        reader.expect(">")
        return cls(tuple(shape), element, operand)

    def spell_parameters(self, speller: Speller) -> str:
        rows, columns = self.shape
        return f'<{rows}x{columns}x{speller.text(self.element_type)}, "{self.operand}">'

    def validate(self) -> None:
        element = self.element_type
        if self.operand not in ("AOp", "BOp", "COp"):
            raise Error("operand expected to be one of AOp, BOp or COp")
        if len(self.shape) != 2:
            raise Error("MMAMatrixType must have exactly two dimensions")
        if not all(0 <= size < 2**63 for size in self.shape):
            raise Error("invalid dimension")
        is_word = isinstance(element, IntegerType) and element.width == 32
        if not is_word and element not in _BYTES + _FLOATS:
            raise Error("MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64")


def _one_of(*types: Type) -> TypeConstraint:
    return reduce(or_, map(exactly, types))


def _matrix_of(*elements: Type) -> TypeConstraint:
    return such_that(
        f"gpu.mma_matrix of {_one_of(*elements).description} values",
        MatrixType,
        lambda found: found.element_type in elements,
    )


_MATRIX = MatrixType.constraint
_STORED = _one_of(i8, i32, *_FLOATS)
_MEMORY = containing(
    MEMREF,
    _STORED
    | such_that(
        f"vector of {_STORED.description} values of ranks 1",
        VectorType,
        lambda found: found.rank == 1 and _STORED.allows(found.element_type),
    ),
)
_LAYOUT = {"leadDimension": INDEX_ATTR, "transpose": FLAG}


def _tensor_cores(op: Operation) -> list[NvidiaChips]:
    matrices = [each for each in op.operand_types + op.result_types if isinstance(each, MatrixType)]
    elements = {each.element_type for each in matrices}
    if f64 in elements:
        return [NvidiaChips(80)]
    return [NvidiaChips(70 if elements <= set(_FLOATS) else 72)]


_ON_TENSOR_CORES = NEEDS_CHIP(_tensor_cores)


def _check_rows_are_contiguous(op: Operation, name: str, noun: str) -> None:
    if not has_adjacent_elements(op.type(name, MemRefType)):
        raise op.error(f"expected {noun} memref most minor dim must have unit stride", named=False)


dialect.op(
    "subgroup_mma_load_matrix",
    operands={"srcMemref": _MEMORY, "indices": variadic(INDEX)},
    results={"res": _MATRIX},
    attributes=_LAYOUT,
    traits=[_ON_TENSOR_CORES],
    format="$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` qualified(type($res))",
    checks=[lambda op: _check_rows_are_contiguous(op, "srcMemref", "source")],
)


def stores_an_accumulator(op: Operation) -> None:
    _check_rows_are_contiguous(op, "dstMemref", "destination")
    if op.type("src", MatrixType).operand != "COp":
        message = "expected the operand matrix being stored to have 'COp' operand type"
        raise op.error(message, named=False)


dialect.op(
    "subgroup_mma_store_matrix",
    operands={
        "src": _matrix_of(*_BYTES, i32, *_FLOATS),
        "dstMemref": _MEMORY,
        "indices": variadic(INDEX),
    },
    attributes=_LAYOUT,
    traits=[_ON_TENSOR_CORES],
    format="$src `,` $dstMemref `[` $indices `]` attr-dict "
    "`:` qualified(type($src)) `,` type($dstMemref)",
    checks=[stores_an_accumulator],
)


def operands_make_a_product(op: Operation) -> None:
    a, b, c = (op.type(name, MatrixType) for name in ("opA", "opB", "opC"))
    if (a.operand, b.operand, c.operand) != ("AOp", "BOp", "COp"):
        raise op.error("operands must be in the order AOp, BOp, COp", named=False)
    if a.shape[1] != b.shape[0] or c.shape != (a.shape[0], b.shape[1]):
        raise op.error("operand shapes do not satisfy matmul constraints", named=False)


dialect.op(
    "subgroup_mma_compute",
    operands={
        **dict.fromkeys(["opA", "opB"], _matrix_of(*_BYTES, *_FLOATS)),
        "opC": _matrix_of(i32, *_FLOATS),
    },
    results={"res": _MATRIX},
    attributes={"a_transpose": FLAG, "b_transpose": FLAG},
    types=[same_type("opC", "res")],
    traits=[Trait.PURE, _ON_TENSOR_CORES],
    format="$opA `,` $opB `,` $opC attr-dict "
    "`:` qualified(type($opA)) `,` qualified(type($opB)) `->` qualified(type($res))",
    checks=[operands_make_a_product],
)

dialect.op(
    "subgroup_mma_constant_matrix",
    operands={"value": _one_of(*_BYTES, i32, f16, f32)},
    results={"res": _MATRIX},
    types=[element_type("value", of="res")],
    traits=[Trait.PURE],
    format="$value attr-dict `:` qualified(type($res))",
)

dialect.op(
    "subgroup_mma_extract_thread_local",
    operands={"matrix": _MATRIX, "indices": variadic(INDEX)},
    results={"res": SCALAR},
    types=[element_type("res", of="matrix")],
    traits=[Trait.PURE],
    format="$matrix `[` $indices `]` attr-dict `:` qualified(type($matrix)) `->` type($res)",
)

dialect.op(
    "subgroup_mma_insert_thread_local",
    operands={"value": SCALAR, "matrix": _MATRIX, "indices": variadic(INDEX)},
    results={"res": _MATRIX},
    types=[element_type("value", of="matrix")],
    traits=[Trait.PURE],
    format="$value `,` $matrix `[` $indices `]` attr-dict "
    "`:` type($value) `,` qualified(type($matrix)) `->` qualified(type($res))",
    implied_results=same_as("matrix"),
)

dialect.op(
    "subgroup_mma_elementwise",
    operands={"args": variadic(_MATRIX)},
    results={"res": _MATRIX},
    attributes={"opType": ELEMENTWISE.constraint},
    traits=[Trait.PURE],
    format="$opType $args attr-dict `:` functional-type($args, $res)",
    implied_results=as_first_operand,
)
