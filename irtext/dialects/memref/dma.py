"""Ops that start an asynchronous copy and wait for it."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import index
from irtext.dialects.common.shaped import indexes, shape_of
from irtext.dialects.common.types import ANY_TYPE, INDEX, MEMREF
from irtext.dialects.memref.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use


def parse_start(reader: Reader, draft: Draft) -> None:
    """`%source[...], %destination[...], %count, %tag[...]`, perhaps `, %stride, %per_stride`."""

    def element(*, then_comma: bool) -> list[Use]:
        uses = [reader.use(), *reader.delimited("[]", reader.use)]
        if then_comma:
            reader.expect(",")
        return uses

    source = element(then_comma=True)
    destination = [*element(then_comma=True), reader.use()]
    reader.expect(",")
    tag = element(then_comma=False)
    strides = reader.uses() if reader.accept(",") else []
    if len(strides) not in (0, 2):
        raise reader.error("expected two stride related operands", draft.offset)
    reader.merge_dictionary(draft)
    reader.expect(":")
    buffers = reader.types()
    if len(buffers) != 3:
        raise reader.error("fewer/more types expected", draft.offset)
    uses: list[Use] = []
    types: list[Type] = []
    for buffer, run in zip(buffers, (source, destination, tag + strides), strict=True):
        uses += run
        types += [buffer, *[index] * (len(run) - 1)]
    draft.operands["operands"], draft.types["operands"] = uses, types


def print_start(printer: Printer, op: Operation) -> str:
    texts: list[str] = []
    buffers: list[Value] = []
    rest = op.operands
    while rest:
        text, end = printer.value(rest[0]), 1 + len(shape_of(rest[0].type))
        if rest[0].type is not index:
            text += f"[{printer.values(rest[1:end])}]"
            buffers.append(rest[0])
        texts.append(text)
        rest = rest[end:]
    return f" {', '.join(texts)}{printer.dictionary(op)} : {printer.types_of(buffers)}"


def _check_element(op: Operation, noun: str, start: int, least: int) -> int:
    """A memref and its indices begin at `start`, and `least` operands more follow them.

    Returns the position after the indices.
    """
    types = op.operand_types
    buffer = types[start]
    if not isinstance(buffer, MemRefType):
        raise op.error(f"expected {noun} to be of memref type")
    end = start + 1 + buffer.rank
    if len(types) < end + least:
        raise op.error(f"expected at least {end + least} operands")
    if any(each is not index for each in types[start + 1 : end]):
        raise op.error(f"expected {noun} indices to be of index type")
    return end


def operands_describe_a_transfer(op: Operation) -> None:
    types = op.operand_types
    if len(types) < 4:
        raise op.error("expected at least 4 operands")
    destination = _check_element(op, "source", 0, least=3)
    count = _check_element(op, "destination", destination, least=2)
    if types[count] is not index:
        raise op.error("expected num elements to be of index type")
    strides = types[_check_element(op, "tag", count + 1, least=0) :]
    if len(strides) not in (0, 2):
        raise op.error("incorrect number of operands")
    if any(each is not index for each in strides):
        raise op.error("expected stride and num elements per stride to be of type index")


dialect.op(
    "dma_start",
    operands={"operands": variadic(ANY_TYPE)},
    parse=parse_start,
    print=print_start,
    synopsis="%source[%i, ...], %target[%j, ...], %count, %tag[%k, ...] "
    "[, %stride, %per_stride] : MEMREF, MEMREF, MEMREF",
    checks=[operands_describe_a_transfer],
)

dialect.op(
    "dma_wait",
    operands={"tagMemRef": MEMREF, "tagIndices": variadic(INDEX), "numElements": INDEX},
    format="$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
    checks=[
        indexes(
            "tagMemRef",
            "expected tagIndices to have the same number of elements as the tagMemRef rank, "
            "expected {rank}, but got {count}",
            "tagIndices",
        )
    ],
)
