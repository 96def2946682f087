"""Rules for `vector`."""

from __future__ import annotations

import re

from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IndexType, IntegerType, ShapedType, VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only

_KIND = re.compile(r'"(\w+)"|(?:#vector\.kind)?<\s*(\w+)\s*>')


@rule(Form.EITHER)
def splat(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        stated = only(cursor.generic_signature()[2])
    else:
        cursor.skip_past(":")
        stated = cursor.type()
    if cursor.unaliased(stated).text.startswith("tensor"):
        yield cursor.renamed("tensor.splat")
    elif not cursor.op.is_generic:
        yield stated.preceded_by(f"{cursor.value(stated, VectorType).element_type} to ")


@rule(Form.EITHER)
def combining_kind(cursor: RuleCursor) -> Edits:
    is_keyed = cursor.op.is_generic or cursor.name in ("vector.contract", "vector.outerproduct")
    written = _keyed_kind(cursor) if is_keyed else _leading_kind(cursor)
    found = _KIND.fullmatch(written.code)
    if not found:
        raise Unfamiliar
    kind = old_kind = found[1] or found[2]
    if kind in ("min", "max"):
        cursor.skip_past(":")
        cursor.accept("(")
        kind += _suffix_for(cursor.value(cursor.type(), ShapedType).element_type)
    if kind in ("minf", "maxf"):
        kind = f"{kind[:3]}numf"
        cursor.warn(
            f"'{old_kind}' is now '{kind}', which passes over a NaN. Some lowerings used to "
            f"propagate it, as '{kind[:3]}imumf' does"
        )
    if kind != old_kind or found[1]:
        yield written.becomes(f"#vector.kind<{kind}>" if is_keyed else f"<{kind}>")


def _leading_kind(cursor: RuleCursor) -> Fragment:
    start = cursor.pos
    cursor.skip_to(",")
    return cursor.fragment(start, cursor.previous_end())


def _keyed_kind(cursor: RuleCursor) -> Fragment:
    """A contraction may have its dictionary from an alias, and a second one after its operands."""
    if cursor.op.is_generic:
        return cursor.attribute("kind")
    entries = cursor.entries()
    if cursor.at("#"):
        alias = cursor.unaliased(cursor.token())
        with cursor.visiting(alias.start, alias.end):
            entries = cursor.entries()
    cursor.skip_to("{", ":")
    entries |= cursor.entries()
    if "kind" not in entries:
        raise Unfamiliar
    return cursor.value_of(entries["kind"])


def _suffix_for(element: Type) -> str:
    if isinstance(element, FloatType):
        return "f"
    return "ui" if isinstance(element, IndexType) or str(element).startswith("u") else "si"


@rule()
def accumulator(cursor: RuleCursor) -> Edits:
    found = _KIND.fullmatch(_leading_kind(cursor).code)
    cursor.take(",")
    source = cursor.operand()
    if cursor.at(",") or not found:
        return
    cursor.skip_past("to")
    result = cursor.type()
    type_ = cursor.value(result, Type)
    is_vector = isinstance(type_, VectorType)
    neutral = _neutral(found[2], type_.element_type if isinstance(type_, VectorType) else type_)
    value = f"dense<{neutral}>" if is_vector else neutral
    yield source.followed_by(f", {cursor.define('acc', f'arith.constant {value} : {result.text}')}")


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
def extract(cursor: RuleCursor) -> Edits:
    cursor.operand()
    count = len(cursor.bracketed("[]").items)
    cursor.skip_past(":")
    stated = cursor.type()
    if not cursor.at_word("from"):
        vector = cursor.value(stated, VectorType)
        result = vector.element_type
        if count < vector.rank:
            result = VectorType(vector.shape[count:], result, vector.scalable[count:])
        yield stated.preceded_by(f"{result} from ")


@rule(Form.EITHER)
def element_access(cursor: RuleCursor) -> Edits:
    """`[%i : i32] : V` becomes `[%index] : E from V`, or `E into V`."""
    if cursor.op.is_generic:
        yield from _generic_element_access(cursor)
        return
    cursor.skip_past("[")
    position = None if cursor.at("]") else cursor.operand()
    if position:
        cursor.take(":")
        position_type = cursor.type()
    cursor.take("]")
    cursor.skip_past(":")
    stated = cursor.type()
    vector = cursor.value(stated, VectorType)
    if position:
        known = cursor.constant_of(position)
        is_within = known is not None and 0 <= known < max(vector.shape, default=0)
        is_literal = is_within and position_type.text != "index"
        index = str(known) if is_literal else _as_index(cursor, position, position_type)
        yield Edit(position.start, position_type.end, index)
    direction = "from" if cursor.successor == "vector.extract" else "into"
    yield stated.preceded_by(f"{vector.element_type} {direction} ")


def _generic_element_access(cursor: RuleCursor) -> Edits:
    operands, types, _ = cursor.generic_signature()
    has_position = len(operands) == (2 if cursor.successor == "vector.extract" else 3)
    if has_position:
        yield operands[-1].becomes(_as_index(cursor, operands[-1], types[-1]))
        yield types[-1].becomes("index")
    yield cursor.with_entry(f"static_position = array<i64{f': {DYNAMIC}' * has_position}>")


def _as_index(cursor: RuleCursor, position: Fragment, type_: Fragment) -> str:
    if isinstance(cursor.value(type_, Type), IndexType):
        return position.text
    return cursor.define("position", f"arith.index_castui {position.text} : {type_.text} to index")


@rule(Form.EITHER)
def warp(cursor: RuleCursor) -> Edits:
    for op in cursor.children(cursor.op):
        if op.name == "vector.yield":
            yield cursor.renamed("gpu.yield", op)


@rule(Form.EITHER)
def into(cursor: RuleCursor) -> Edits:
    if not cursor.op.is_generic:
        cursor.skip_to("->")
        yield cursor.take("->").becomes("into")
