"""Rules for the other ops of `sparse_tensor`."""

from __future__ import annotations

from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import only
from irtext.upgrade.rules.sparse_buffers import encoding_at

_MAX_SORT_KEYS = 1000
_SPECIFIER_KINDS = {"dim_sz": "lvl_sz", "ptr_mem_sz": "pos_mem_sz", "idx_mem_sz": "crd_mem_sz"}


@rule(Form.EITHER)
def insert(cursor: RuleCursor) -> Edits:
    cursor.skip_past(":")
    tensor = only(cursor.generic_signature()[2]) if cursor.op.is_generic else cursor.type()
    if not encoding_at(cursor, tensor).dim_to_lvl.is_identity:
        raise Error("it takes level coordinates, and tensor.insert those of dimensions")
    if not any(map(cursor.uses_of, cursor.op.results)):
        raise Error("its result is unused, so as tensor.insert it would insert nothing")
    yield from ()


@rule()
def sort(cursor: RuleCursor) -> Edits:
    """The number of keys, `nx`, gave way to a map that orders them."""
    if cursor.at_word("stable"):
        yield cursor.token().becomes("insertion_sort_stable")
    elif cursor.at("%"):  # any order of equal keys would do
        yield cursor.after_name(" quick_sort")
    else:
        cursor.keyword()
    operands = cursor.separated(cursor.operand)
    if len(operands) != 2:
        raise Error("today's op sorts one buffer, in which the keys are interleaved")
    if cursor.accept_keyword("jointly"):
        operands += cursor.separated(cursor.operand)
    brace = cursor.pos
    entries = cursor.entries()
    if "perm_map" in entries:
        return
    keys = entries.get("nx")
    count = cursor.value(cursor.value_of(keys), IntegerAttr).value if keys else 1
    if not 0 < count <= _MAX_SORT_KEYS:
        raise Error(f"nx = {count} is out of range")
    entry = f"perm_map = {AffineMap.identity(count)}"
    if keys:
        yield Edit(keys.start, keys.end, entry)
    elif cursor.pos != brace:
        yield Edit(brace + 1, brace + 1, f"{entry}, " if entries else entry)
    else:
        yield operands[-1].followed_by(f" {{{entry}}}")


@rule()
def specifier_field(cursor: RuleCursor) -> Edits:
    """The field's type, which the op used to state, is now always `index`."""
    cursor.operand()
    kind = cursor.token()
    if kind.text in _SPECIFIER_KINDS:
        yield kind.becomes(_SPECIFIER_KINDS[kind.text])
        return  # the next round looks at the type
    cursor.skip_past(":")
    first = cursor.type()
    cursor.allow_reading_past_op()
    if cursor.at_word("to"):
        cursor.take("to")
        stated = cursor.type()
        removal = Edit(first.end, stated.end, "")
    elif cursor.accept(","):
        stated, removal = first, Edit(first.start, cursor.pos, "")
    else:
        return
    if stated.text != "index":
        raise Error(f"the field is now an index, not {stated.text}")
    yield removal


@rule()
def expand(cursor: RuleCursor) -> Edits:
    cursor.skip_past("to")
    cursor.allow_reading_past_op()
    types = cursor.separated(cursor.type)
    if len(types) == 4:
        yield Edit(types[2].end, types[3].end, "")


@rule()
def compress(cursor: RuleCursor) -> Edits:
    cursor.separated(cursor.operand)
    if not cursor.at_word("into"):
        raise Error("today's op returns the tensor, which later ops must use")
    yield from ()


@rule()
def new(cursor: RuleCursor) -> Edits:
    if cursor.at_word("expand_symmetry"):
        raise Error("expand_symmetry has no direct form today")
    yield from ()
