"""Rules for `vector`."""

from __future__ import annotations

import re

from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IndexType, IntegerType, ShapedType, VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.site import Edits, Form, Site, rule

_KIND = re.compile(r'"(\w+)"|(?:#vector\.kind)?<\s*(\w+)\s*>')


@rule(Form.EITHER)
def splat(site: Site) -> Edits:
    if site.op.is_generic:
        stated = only(site.generic_signature()[2])
    else:
        site.skip_past(":")
        stated = site.type()
    if site.spelled(stated).text.startswith("tensor"):
        yield site.renamed("tensor.splat")
    elif not site.op.is_generic:
        yield stated.preceded_by(f"{site.value(stated, VectorType).element_type} to ")


@rule(Form.EITHER)
def combining_kind(site: Site) -> Edits:
    is_keyed = site.op.is_generic or site.name in ("vector.contract", "vector.outerproduct")
    written = _keyed_kind(site) if is_keyed else _leading_kind(site)
    found = _KIND.fullmatch(written.code)
    if not found:
        raise Unfamiliar
    kind = old_kind = found[1] or found[2]
    if kind in ("min", "max"):
        site.skip_past(":")
        site.accept("(")
        kind += _suffix_for(site.value(site.type(), ShapedType).element_type)
    if kind in ("minf", "maxf"):
        kind = f"{kind[:3]}numf"
        site.warn(
            f"'{old_kind}' is now '{kind}', which passes over a NaN. Some lowerings used to "
            f"propagate it, as '{kind[:3]}imumf' does"
        )
    if kind != old_kind or found[1]:
        yield written.becomes(f"#vector.kind<{kind}>" if is_keyed else f"<{kind}>")


def _leading_kind(site: Site) -> Piece:
    start = site.pos
    site.skip_to(",")
    return site.piece(start, site.previous_end())


def _keyed_kind(site: Site) -> Piece:
    """A contraction may have its dictionary from an alias, and a second one after its operands."""
    if site.op.is_generic:
        return site.attribute("kind")
    entries = site.entries()
    if site.at("#"):
        alias = site.spelled(site.token())
        with site.visiting(alias.start, alias.end):
            entries = site.entries()
    site.skip_to("{", ":")
    entries |= site.entries()
    if "kind" not in entries:
        raise Unfamiliar
    return site.value_of(entries["kind"])


def _suffix_for(element: Type) -> str:
    if isinstance(element, FloatType):
        return "f"
    return "ui" if isinstance(element, IndexType) or str(element).startswith("u") else "si"


@rule()
def accumulator(site: Site) -> Edits:
    found = _KIND.fullmatch(_leading_kind(site).code)
    site.take(",")
    source = site.operand()
    if site.at(",") or not found:
        return
    site.skip_past("to")
    result = site.type()
    type_ = site.value(result, Type)
    is_vector = isinstance(type_, VectorType)
    neutral = _neutral(found[2], type_.element_type if isinstance(type_, VectorType) else type_)
    value = f"dense<{neutral}>" if is_vector else neutral
    yield source.followed_by(f", {site.define('acc', f'arith.constant {value} : {result.text}')}")


def _neutral(kind: str, element: Type) -> str:
    """The value that leaves any other as it is when they are combined."""
    if isinstance(element, IntegerType | IndexType):
        top = 2 ** (element.width - 1 if isinstance(element, IntegerType) else 63)
        neutrals = {"mul": 1, "and": -1, "minui": -1, "minsi": top - 1, "maxsi": -top}
        return str(neutrals.get(kind, 0))
    if kind in ("add", "mul"):
        return "-0.0" if kind == "add" else "1.0"
    nan = {"f16": "0x7E00", "bf16": "0x7FC0", "f32": "0x7FC00000", "f64": "0x7FF8000000000000"}
    if kind in ("minnumf", "maxnumf") and str(element) in nan:
        return nan[str(element)]
    raise Error(f"it now needs an accumulator, and irtext knows none for {kind} of {element}")


@rule()
def extract(site: Site) -> Edits:
    site.operand()
    count = len(site.bracketed("[]").items)
    site.skip_past(":")
    stated = site.type()
    if not site.at_word("from"):
        vector = site.value(stated, VectorType)
        result = vector.element_type
        if count < vector.rank:
            result = VectorType(vector.shape[count:], result, vector.scalable[count:])
        yield stated.preceded_by(f"{result} from ")


@rule(Form.EITHER)
def element_access(site: Site) -> Edits:
    """`[%i : i32] : V` becomes `[%index] : E from V`, or `E into V`."""
    if site.op.is_generic:
        yield from _generic_element_access(site)
        return
    site.skip_past("[")
    position = None if site.at("]") else site.operand()
    if position:
        site.take(":")
        position_type = site.type()
    site.take("]")
    site.skip_past(":")
    stated = site.type()
    vector = site.value(stated, VectorType)
    if position:
        known = site.constant_of(position)
        is_within = known is not None and 0 <= known < max(vector.shape, default=0)
        is_literal = is_within and position_type.text != "index"
        index = str(known) if is_literal else _as_index(site, position, position_type)
        yield Edit(position.start, position_type.end, index)
    direction = "from" if site.successor == "vector.extract" else "into"
    yield stated.preceded_by(f"{vector.element_type} {direction} ")


def _generic_element_access(site: Site) -> Edits:
    operands, types, _ = site.generic_signature()
    has_position = len(operands) == (2 if site.successor == "vector.extract" else 3)
    if has_position:
        yield operands[-1].becomes(_as_index(site, operands[-1], types[-1]))
        yield types[-1].becomes("index")
    yield site.with_entry(f"static_position = array<i64{f': {DYNAMIC}' * has_position}>")


def _as_index(site: Site, position: Piece, type_: Piece) -> str:
    if isinstance(site.value(type_, Type), IndexType):
        return position.text
    return site.define("position", f"arith.index_castui {position.text} : {type_.text} to index")


@rule(Form.EITHER)
def warp(site: Site) -> Edits:
    for op in site.children(site.op):
        if op.name == "vector.yield":
            yield site.renamed("gpu.yield", op)


@rule(Form.EITHER)
def into(site: Site) -> Edits:
    if not site.op.is_generic:
        site.skip_to("->")
        yield site.take("->").becomes("into")
