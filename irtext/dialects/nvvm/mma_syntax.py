"""The custom form of `mma.sync` and `mma.sp.sync`: `A[%a, %b] B[%c] C[%d] {} : (types) -> type`."""

from __future__ import annotations

from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, f16, f32, f64
from irtext.diagnostics import Error
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.llvm.types import StructType
from irtext.dialects.nvvm.base import ELEMENT, HALF_PAIR
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

MATRICES = ("operandA", "operandB", "operandC")
FACTOR_ELEMENTS = ("multiplicandAPtxType", "multiplicandBPtxType")

_KEYWORDS = {
    **dict(zip(MATRICES, "ABC", strict=True)),
    "sparseMetadata": "sparseMetadata",
    "sparsitySelector": "selector",
}


def element_in(register: Type, *, of_sum: bool) -> EnumAttr | None:
    """What such registers hold, where their type tells."""
    if isinstance(register, StructType):
        first = next(iter(register.written_elements), None)  # these end, even in a recursive one
        return element_in(first, of_sum=of_sum) if first else None
    if isinstance(register, IntegerType):
        return ELEMENT("s32") if of_sum else None
    names = {f64: "f64", f16: "f16", HALF_PAIR: "f16", f32: "f32" if of_sum else "tf32"}
    return ELEMENT(names[register]) if register in names else None


def _is_dense(holder: Draft | Operation) -> bool:
    return holder.definition is not None and len(holder.definition.operands) == len(MATRICES)


def parse_product(reader: Reader, draft: Draft) -> None:
    for name in draft.definition.operands:
        reader.expect_keyword(_KEYWORDS[name])
        draft.operands[name] = reader.delimited("[]", reader.use) if reader.at("[") else []
        if not draft.operands[name] or (name not in MATRICES and len(draft.operands[name]) > 1):
            count = "registers" if name in MATRICES else "one value"
            raise Error(f"expected {count} in '{_KEYWORDS[name]}[...]'")
    reader.merge_dictionary(draft)
    reader.expect(":")
    types = reader.delimited("()", reader.type)
    if len(types) != len(MATRICES):
        raise Error(f"expected one type for each operand segment but got {len(types)} types")
    reader.expect("->")
    draft.types["res"] = [reader.type()]
    for name, type_ in zip(MATRICES, types, strict=True):
        draft.types[name] = [type_] * len(draft.operands[name])
    for name, type_ in zip(FACTOR_ELEMENTS, types, strict=False):
        # mlir-opt takes the factors of a dense product for sums here.
        element = draft.attributes.get(name) or element_in(type_, of_sum=_is_dense(draft))
        if element is None:
            raise Error(f"attribute {name} is not provided explicitly and cannot be inferred")
        draft.attributes[name] = element


def print_product(printer: Printer, op: Operation) -> str:
    assert op.definition
    is_dense, types = _is_dense(op), [op.types(name)[0] for name in MATRICES]
    text = "".join(
        f" {_KEYWORDS[name]}[{printer.values(op.values(name))}]{' ' * is_dense}"
        for name in op.definition.operands
    )
    implied = [
        name
        for name, type_ in zip(FACTOR_ELEMENTS, types, strict=False)
        if op.attributes.get(name) is element_in(type_, of_sum=False)
    ]
    text += printer.dictionary(op, [OPERAND_SEGMENTS, *implied])
    return f"{text} : {printer.signature(types, op.result_types)}"
