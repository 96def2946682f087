"""Rules for the ops of the old `std` dialect that were split, and for `scf` and `affine`."""

from __future__ import annotations

import re

from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only

_FLOAT_KINDS = {"maxf": "maximumf", "minf": "minimumf"}


@rule(Form.EITHER)
def constant(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        cursor.move_to(cursor.attribute("value").start)
    else:
        cursor.entries()
    if cursor.at("@"):
        yield cursor.renamed("func.constant")
    elif cursor.at("["):
        yield cursor.renamed("complex.constant")
    elif cursor.at_word("unit"):
        raise Error("no op makes a value of type none now")


@rule(Form.EITHER)
def by_container(cursor: RuleCursor) -> Edits:
    cursor.skip_past(":")
    cursor.accept("(")
    if cursor.unaliased(cursor.type()).text.startswith("tensor"):
        yield cursor.renamed(cursor.successor.replace("memref.", "tensor."))


@rule()
def atomic_kind(cursor: RuleCursor) -> Edits:
    if cursor.name == "affine.parallel":
        cursor.skip_past("reduce")
        kinds = cursor.bracketed("()").items
    else:
        kinds = [cursor.token()]
    for kind in kinds:
        if new := _FLOAT_KINDS.get(old := kind.text.strip('"')):
            _warn_of_nan(cursor, old)
            yield kind.becomes(kind.text.replace(old, new))


@rule(Form.EITHER)
def float_extreme(cursor: RuleCursor) -> Edits:
    _warn_of_nan(cursor, cursor.name.removeprefix("arith."))
    yield from ()


def _warn_of_nan(cursor: RuleCursor, kind: str) -> None:
    cursor.warn(
        f"'{kind}' is now '{_FLOAT_KINDS[kind]}', which propagates a NaN. Some lowerings used to "
        f"pass over it, as '{kind[:3]}numf' does"
    )


@rule()
def forall(cursor: RuleCursor) -> Edits:
    """In 15, the loop wrote to tensors from outside it and numbered the mapping."""
    cursor.skip_past("in")
    cursor.bracketed("()")
    if cursor.at("->"):
        raise Error("the tensors that it fills must now be given as its shared_outs")
    cursor.skip_to("{")
    cursor.bracketed("{}")
    mapping = cursor.entries().get("thread_dim_mapping")
    if mapping and re.search(r"\d", cursor.value_of(mapping).text):
        raise Error("thread_dim_mapping is now a mapping that says which processors are meant")
    yield from ()


@rule(Form.EITHER, if_valid=lambda op: getattr(op.parent_op, "name", "") == "scf.parallel")
def parallel_terminator(cursor: RuleCursor) -> Edits:
    loop = cursor.op.parent
    if loop is None or loop.name != "scf.parallel":
        return
    if cursor.at("%"):
        raise Unfamiliar
    if any(op.name == "scf.reduce" for op in cursor.children(loop)):
        yield cursor.erased(cursor.op)
    else:
        yield cursor.renamed("scf.reduce")


@rule()
def merged_reductions(cursor: RuleCursor) -> Edits:
    """The first of a loop's reductions makes the edits for all of them."""
    loop = cursor.op.parent
    body = cursor.children(loop) if loop else []
    reductions = [op for op in body if op.name == "scf.reduce"]
    if not reductions or reductions[0] is not cursor.op:
        return
    if body[-1].name == "scf.yield":
        return  # once that is gone
    values, types, regions, heads = [], [], [], []
    for op in reductions:
        with cursor.visiting(op.name_end, op.end):
            operand = cursor.bracketed("()")
            cursor.take(":")
            type_ = cursor.type()
            regions.append(cursor.bracketed("{}"))
        values.append(only(operand.items).text)
        types.append(type_.text)
        heads.append((operand.start, type_.end))
    head = f"({', '.join(values)} : {', '.join(types)})"
    if body[-len(reductions) :] == reductions:
        yield Edit(*heads[0], head)
        for previous, op, (_, end) in zip(regions, reductions[1:], heads[1:], strict=False):
            if cursor.text[previous.end : op.start].isspace():
                yield Edit(previous.end, end, ",")
            else:
                yield from (previous.followed_by(","), Edit(op.start, end, ""))
        return
    yield from map(cursor.erased, reductions)
    merged = f"scf.reduce{head} {', '.join(region.text for region in regions)}"
    yield cursor.inserted_after(body[-1], merged)


@rule()
def numbered_result(cursor: RuleCursor) -> Edits:
    """In one map, mlir-opt reads the `#1` only where it first meets the name."""
    uses = sorted(cursor.op.uses.values(), key=lambda use: use.start)
    operands = [cursor.fragment(use.start, use.end) for use in uses]
    if not any("#" in each.text for each in operands):
        return
    maps: list[Fragment] = []
    while cursor.has_ahead("[", "(", "{") and not cursor.at("{"):
        maps += cursor.bracketed("()").items if cursor.at("(") else [cursor.token()]
    for map_ in maps:
        met = set()
        for operand in (each for each in operands if map_.start <= each.start < map_.end):
            name, is_numbered, _ = operand.code.partition("#")
            if is_numbered and name in met:
                is_symbol = re.search(r"symbol\s*\(\s*\Z", cursor.text[map_.start : operand.start])
                same = "()[s0] -> (s0)>()[{}]" if is_symbol else "(d0) -> (d0)>({})"
                apply = f"affine.apply affine_map<{same.format(operand.text)}"
                yield operand.becomes(cursor.define("index", apply))
            met.add(name)
