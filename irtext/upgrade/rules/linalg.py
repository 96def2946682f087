"""Rules for `linalg`."""

from __future__ import annotations

import re

from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IndexType, IntegerType, RankedType, ShapedType
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.site import Edits, Form, Site, rule

_MATMUL_OPERANDS = {
    "linalg.matmul_column_major": "kn mk mn",
    "linalg.matmul_transpose_a": "km kn mn",
    "linalg.matmul_transpose_b": "mk nk mn",
    "linalg.batch_matmul_transpose_a": "bkm bkn bmn",
    "linalg.batch_matmul_transpose_b": "bmk bnk bmn",
}
_MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def clause(site: Site, keyword: str) -> tuple[list[Piece], list[Piece]]:
    """The operands and types of `ins(...)` or `outs(...)`."""
    site.skip_past(keyword)
    site.take("(")
    operands = site.separated(site.operand)
    site.take(":")
    types = site.separated(site.type)
    site.take(")")
    return operands, types


def _element_type(type_: Type) -> Type:
    return type_.element_type if isinstance(type_, ShapedType) else type_


@rule(Form.EITHER)
def ins_and_outs(site: Site) -> Edits:
    """`(%a, %b) {...} : A, B` becomes `{...} ins(%a : A) outs(%b : B)`."""
    if site.op.is_generic:
        entries = site.attributes()
        if not entries.keys() & {"operandSegmentSizes", "operand_segment_sizes"}:
            _refuse_permutations(set(entries))
            yield site.with_entry("operandSegmentSizes = array<i32: 1, 1>")
        return
    operands = site.bracketed("()")
    start = site.pos
    entries = site.entries()
    _refuse_permutations(set(entries))
    attributes = f" {site.text[start : site.previous_end()]}" if entries else ""
    colon = site.take(":")
    types = site.separated(site.type)
    if len(types) != 2 or len(operands.items) != 2:
        raise Unfamiliar
    source, target = operands.items
    # A line break before the types stays, with any comment.
    before, after = site.text[operands.end : colon.start], site.text[colon.end : types[0].start]
    before = before.removesuffix(" ") if after.startswith(("\n", "\r\n")) else before
    gap = before + after.lstrip(" ") if "\n" in before + after and not entries else " "
    yield Edit(site.op.name_end, types[0].start, f"{attributes}{gap}ins({source.text} : ")
    comma = next(site.tokens.between(types[0].end, types[1].start)).start()
    between = site.text[types[0].end : comma] + site.text[comma + 1 : types[1].start]
    yield Edit(types[0].end, types[1].start, f"){between or ' '}outs({target.text} : ")
    yield types[1].followed_by(")")


def _refuse_permutations(keys: set[str]) -> None:
    if keys & {"inputPermutation", "outputPermutation"}:
        raise Error("it permutes its operands, which is now the job of linalg.transpose")


@rule()
def fill_value(site: Site) -> Edits:
    (value, *_), (stated, *_) = clause(site, "ins")
    _, (output, *_) = clause(site, "outs")
    given, wanted = site.value(stated, Type), site.value(output, ShapedType).element_type
    if given is not wanted and (cast := _signed_cast(given, wanted)):
        yield value.becomes(site.define("fill", f"{cast} {value.text} : {given} to {wanted}"))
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
def map_argument(site: Site) -> Edits:
    if site.op.is_generic:
        operands, types, _ = site.generic_signature()
        site.move_to(site.op.name_end)
        site.bracketed("()")
        site.take("(")
        site.take("{")
        if not site.at("^"):
            raise Unfamiliar
        site.token()
        input_count, output = len(operands) - 1, only(types[-1:])
    else:
        site.entries()
        input_count = len(clause(site, "ins")[0]) if site.at_word("ins") else 0
        output = clause(site, "outs")[1][0]
        site.entries()
    arguments = site.bracketed("()")
    if len(arguments.items) == input_count:
        argument = f"{site.fresh_name('out')}: {site.value(output, ShapedType).element_type}"
        yield arguments.appended(argument)


@rule(Form.EITHER)
def transposed(site: Site) -> Edits:
    operands = _MATMUL_OPERANDS[site.name].split()
    loops = ", ".join("bmnk" if "b" in operands[0] else "mnk")
    maps = ", ".join(f"affine_map<({loops}) -> ({', '.join(each)})>" for each in operands)
    if site.op.is_generic:
        yield site.with_entry(f"indexing_maps = [{maps}]")
    else:
        yield site.after_name(f" indexing_maps = [{maps}]")


@rule(Form.EITHER)
def unsigned(site: Site) -> Edits:
    yield site.with_entry("cast = #linalg.type_fn<cast_unsigned>")


@rule()
def elementwise(site: Site) -> Edits:
    entries = site.entries()
    inputs, (output, *_) = clause(site, "ins")[1], clause(site, "outs")[1]
    result = site.value(output, RankedType)
    types = [site.value(each, Type) for each in inputs]
    if any(_element_type(type_) is not result.element_type for type_ in types):
        raise Error("it casts its inputs, which linalg.elementwise does not")
    kind = "add" if len(inputs) == 2 else "exp"
    if "fun" in entries:
        function = re.search(r"<\s*(\w+)\s*>", site.spelled(site.value_of(entries["fun"])).text)
        if not function:
            raise Unfamiliar
        kind = function[1]
    clauses = f" kind=#linalg.elementwise_kind<{kind}>"
    ranks = [type_.rank if isinstance(type_, RankedType) else 0 for type_ in (*types, result)]
    if set(ranks) != {result.rank}:
        whole, none = AffineMap.identity(result.rank), AffineMap(result.rank, 0, ())
        clauses += f" indexing_maps = [{', '.join(str(whole if rank else none) for rank in ranks)}]"
    yield site.after_name(clauses)
    if dropped := entries.keys() & {"fun", "cast", _MEMOIZED_MAPS}:
        yield site.without_entries(site.dictionaries()[0], *dropped)


@rule()
def winograd(site: Site) -> Edits:
    site.entries()
    start = site.take("m").start
    tile = only(site.bracketed("()").items)
    site.take("r")
    filter_ = site.bracketed("()")
    yield Edit(start, filter_.end, f"fmr(F_{tile.text}_{only(filter_.items).text})")


@rule()
def leading_maps(site: Site) -> Edits:
    clause(site, "outs")
    if site.accept("->"):
        site.type()
    site.look_beyond()
    end = site.previous_end()
    if site.at_word("indexing_maps"):
        start = site.take("indexing_maps").start
        site.take("=")
        maps = site.bracketed("[]")
        yield Edit(end, maps.end, "")
        yield site.after_name(f" {site.text[start : maps.end]}")


@rule(Form.GENERIC)
def memoized_maps(site: Site) -> Edits:
    """mlir-opt trusts them. Today the loops of the result come first."""
    maps = site.value(site.attribute(_MEMOIZED_MAPS), ArrayAttr).items
    last = maps[-1] if maps else None
    if (
        isinstance(last, AffineMap)
        and last.results != AffineMap.identity(len(last.results)).results
    ):
        yield site.without_entries(site.dictionaries()[-1], _MEMOIZED_MAPS)
