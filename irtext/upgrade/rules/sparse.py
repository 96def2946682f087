"""Rules for the other ops of `sparse_tensor`."""

from __future__ import annotations

from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import only
from irtext.upgrade.rules.sparse_buffers import encoding_at
from irtext.upgrade.site import Edits, Form, Site, rule

_MAX_SORT_KEYS = 1000
_SPECIFIER_KINDS = {"dim_sz": "lvl_sz", "ptr_mem_sz": "pos_mem_sz", "idx_mem_sz": "crd_mem_sz"}


@rule(Form.EITHER)
def insert(site: Site) -> Edits:
    site.skip_past(":")
    tensor = only(site.generic_signature()[2]) if site.op.is_generic else site.type()
    if not encoding_at(site, tensor).dim_to_lvl.is_identity:
        raise Error("it takes level coordinates, and tensor.insert those of dimensions")
    if not any(map(site.uses_of, site.op.results)):
        raise Error("its result is unused, so as tensor.insert it would insert nothing")
    yield from ()


@rule()
def sort(site: Site) -> Edits:
    """The number of keys, `nx`, gave way to a map that orders them."""
    if site.at_word("stable"):
        yield site.token().becomes("insertion_sort_stable")
    elif site.at("%"):  # any order of equal keys would do
        yield site.after_name(" quick_sort")
    else:
        site.keyword()
    operands = site.separated(site.operand)
    if len(operands) != 2:
        raise Error("today's op sorts one buffer, in which the keys are interleaved")
    if site.accept_keyword("jointly"):
        operands += site.separated(site.operand)
    brace = site.pos
    entries = site.entries()
    if "perm_map" in entries:
        return
    keys = entries.get("nx")
    count = site.value(site.value_of(keys), IntegerAttr).value if keys else 1
    if not 0 < count <= _MAX_SORT_KEYS:
        raise Error(f"nx = {count} is out of range")
    entry = f"perm_map = {AffineMap.identity(count)}"
    if keys:
        yield Edit(keys.start, keys.end, entry)
    elif site.pos != brace:
        yield Edit(brace + 1, brace + 1, f"{entry}, " if entries else entry)
    else:
        yield operands[-1].followed_by(f" {{{entry}}}")


@rule()
def specifier_field(site: Site) -> Edits:
    """The field's type, which the op used to state, is now always `index`."""
    site.operand()
    kind = site.token()
    if kind.text in _SPECIFIER_KINDS:
        yield kind.becomes(_SPECIFIER_KINDS[kind.text])
        return  # the next round looks at the type
    site.skip_past(":")
    first = site.type()
    site.look_beyond()
    if site.at_word("to"):
        site.take("to")
        stated = site.type()
        removal = Edit(first.end, stated.end, "")
    elif site.accept(","):
        stated, removal = first, Edit(first.start, site.pos, "")
    else:
        return
    if stated.text != "index":
        raise Error(f"the field is now an index, not {stated.text}")
    yield removal


@rule()
def expand(site: Site) -> Edits:
    site.skip_past("to")
    site.look_beyond()
    types = site.separated(site.type)
    if len(types) == 4:
        yield Edit(types[2].end, types[3].end, "")


@rule()
def compress(site: Site) -> Edits:
    site.separated(site.operand)
    if not site.at_word("into"):
        raise Error("today's op returns the tensor, which later ops must use")
    yield from ()


@rule()
def new(site: Site) -> Edits:
    if site.at_word("expand_symmetry"):
        raise Error("expand_symmetry has no direct form today")
    yield from ()
