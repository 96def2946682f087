"""Rules for `linalg`."""

from __future__ import annotations

import re

from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IndexType, IntegerType, RankedType, ShapedType
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, in_generic_form, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only

_MATMUL_OPERANDS = {
    "linalg.matmul_column_major": "kn mk mn",
    "linalg.matmul_transpose_a": "km kn mn",
    "linalg.matmul_transpose_b": "mk nk mn",
    "linalg.batch_matmul_transpose_a": "bkm bkn bmn",
    "linalg.batch_matmul_transpose_b": "bmk bnk bmn",
}
_MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def clause(cursor: RuleCursor, keyword: str) -> tuple[list[Fragment], list[Fragment]]:
    """The operands and types of `ins(...)` or `outs(...)`."""
    cursor.skip_past(keyword)
    cursor.take("(")
    operands = cursor.separated(cursor.operand)
    cursor.take(":")
    types = cursor.separated(cursor.type)
    cursor.take(")")
    return operands, types


def _element_type(type_: Type) -> Type:
    return type_.element_type if isinstance(type_, ShapedType) else type_


@rule(Form.EITHER, if_valid=in_generic_form)
def ins_and_outs(cursor: RuleCursor) -> Edits:
    """`(%a, %b) {...} : A, B` becomes `{...} ins(%a : A) outs(%b : B)`."""
    if cursor.op.is_generic:
        entries = cursor.attributes()
        if not entries.keys() & {"operandSegmentSizes", "operand_segment_sizes"}:
            _refuse_permutations(set(entries))
            yield cursor.with_entry("operandSegmentSizes = array<i32: 1, 1>")
        return
    operands = cursor.bracketed("()")
    start = cursor.pos
    entries = cursor.entries()
    _refuse_permutations(set(entries))
    attributes = f" {cursor.text[start : cursor.previous_end()]}" if entries else ""
    colon = cursor.take(":")
    types = cursor.separated(cursor.type)
    if len(types) != 2 or len(operands.items) != 2:
        raise Unfamiliar
    source, target = operands.items
    # A line break before the types stays, with any comment.
    before, after = cursor.text[operands.end : colon.start], cursor.text[colon.end : types[0].start]
    before = before.removesuffix(" ") if after.startswith(("\n", "\r\n")) else before
    gap = before + after.lstrip(" ") if "\n" in before + after and not entries else " "
    yield Edit(cursor.op.name_end, types[0].start, f"{attributes}{gap}ins({source.text} : ")
    comma = next(cursor.tokens.between(types[0].end, types[1].start)).start()
    between = cursor.text[types[0].end : comma] + cursor.text[comma + 1 : types[1].start]
    yield Edit(types[0].end, types[1].start, f"){between or ' '}outs({target.text} : ")
    yield types[1].followed_by(")")


def _refuse_permutations(keys: set[str]) -> None:
    if keys & {"inputPermutation", "outputPermutation"}:
        raise Error("it permutes its operands, which is now the job of linalg.transpose")


def _casts_its_value(fill: Operation) -> bool:
    return fill.operands[0].type is not getattr(fill.operands[-1].type, "element_type", None)


@rule(if_valid=_casts_its_value)
def fill_value(cursor: RuleCursor) -> Edits:
    (value, *_), (stated, *_) = clause(cursor, "ins")
    _, (output, *_) = clause(cursor, "outs")
    given, wanted = cursor.value(stated, Type), cursor.value(output, ShapedType).element_type
    if given is not wanted and (cast := _signed_cast(given, wanted)):
        yield value.becomes(cursor.define("fill", f"{cast} {value.text} : {given} to {wanted}"))
        yield stated.becomes(str(wanted))


def _signed_cast(given: Type, wanted: Type) -> str | None:
    """The op that the body of a named op used for this conversion."""
    match given, wanted:
        case IntegerType(), IntegerType():
            return "arith.extsi" if given.width < wanted.width else "arith.trunci"
        case FloatType(), FloatType() if given.width != wanted.width:
            return "arith.extf" if given.width < wanted.width else "arith.truncf"
        case IntegerType(), FloatType():
            return "arith.sitofp"
        case FloatType(), IntegerType():
            return "arith.fptosi"
        case IndexType(), IntegerType():
            return "arith.index_cast"
    return None


@rule(Form.EITHER)
def map_argument(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        operands, types, _ = cursor.generic_signature()
        cursor.move_to(cursor.op.name_end)
        cursor.bracketed("()")
        cursor.take("(")
        cursor.take("{")
        if not cursor.at("^"):
            raise Unfamiliar
        cursor.token()
        input_count, output = len(operands) - 1, only(types[-1:])
    else:
        cursor.entries()
        input_count = len(clause(cursor, "ins")[0]) if cursor.at_word("ins") else 0
        output = clause(cursor, "outs")[1][0]
        cursor.entries()
    arguments = cursor.bracketed("()")
    if len(arguments.items) == input_count:
        argument = f"{cursor.fresh_name('out')}: {cursor.value(output, ShapedType).element_type}"
        yield arguments.appended(argument)


@rule(Form.EITHER)
def transposed(cursor: RuleCursor) -> Edits:
    operands = _MATMUL_OPERANDS[cursor.name].split()
    loops = ", ".join("bmnk" if "b" in operands[0] else "mnk")
    maps = ", ".join(f"affine_map<({loops}) -> ({', '.join(each)})>" for each in operands)
    if cursor.op.is_generic:
        yield cursor.with_entry(f"indexing_maps = [{maps}]")
    else:
        yield cursor.after_name(f" indexing_maps = [{maps}]")


@rule(Form.EITHER)
def unsigned(cursor: RuleCursor) -> Edits:
    yield cursor.with_entry("cast = #linalg.type_fn<cast_unsigned>")


@rule()
def elementwise(cursor: RuleCursor) -> Edits:
    entries = cursor.entries()
    inputs, (output, *_) = clause(cursor, "ins")[1], clause(cursor, "outs")[1]
    result = cursor.value(output, RankedType)
    types = [cursor.value(each, Type) for each in inputs]
    if any(_element_type(type_) is not result.element_type for type_ in types):
        raise Error("it casts its inputs, which linalg.elementwise does not")
    kind = "add" if len(inputs) == 2 else "exp"
    if "fun" in entries:
        written = cursor.unaliased(cursor.value_of(entries["fun"]))
        if not (function := re.search(r"<\s*(\w+)\s*>", written.text)):
            raise Unfamiliar
        kind = function[1]
    clauses = f" kind=#linalg.elementwise_kind<{kind}>"
    ranks = [type_.rank if isinstance(type_, RankedType) else 0 for type_ in (*types, result)]
    if set(ranks) != {result.rank}:
        whole, none = AffineMap.identity(result.rank), AffineMap(result.rank, 0, ())
        clauses += f" indexing_maps = [{', '.join(str(whole if rank else none) for rank in ranks)}]"
    yield cursor.after_name(clauses)
    if dropped := entries.keys() & {"fun", "cast", _MEMOIZED_MAPS}:
        yield cursor.without_entries(cursor.dictionaries()[0], *dropped)


@rule()
def winograd(cursor: RuleCursor) -> Edits:
    cursor.entries()
    start = cursor.take("m").start
    tile = only(cursor.bracketed("()").items)
    cursor.take("r")
    filter_ = cursor.bracketed("()")
    yield Edit(start, filter_.end, f"fmr(F_{tile.text}_{only(filter_.items).text})")


@rule(if_valid=lambda _: False)
def leading_maps(cursor: RuleCursor) -> Edits:
    clause(cursor, "outs")
    if cursor.accept("->"):
        cursor.type()
    cursor.allow_reading_past_op()
    end = cursor.previous_end()
    if cursor.at_word("indexing_maps"):
        start = cursor.take("indexing_maps").start
        cursor.take("=")
        maps = cursor.bracketed("[]")
        yield Edit(end, maps.end, "")
        yield cursor.after_name(f" {cursor.text[start : maps.end]}")


@rule(Form.GENERIC)
def memoized_maps(cursor: RuleCursor) -> Edits:
    """mlir-opt trusts them. Today the loops of the result come first."""
    maps = cursor.value(cursor.attribute(_MEMOIZED_MAPS), ArrayAttr).items
    last = maps[-1] if maps else None
    if (
        isinstance(last, AffineMap)
        and last.results != AffineMap.identity(len(last.results)).results
    ):
        yield cursor.without_entries(cursor.dictionaries()[-1], _MEMOIZED_MAPS)
