"""Rules for the ops of the old `std` dialect that were split, and for `scf` and `affine`."""

from __future__ import annotations

import re

from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.site import Edits, Form, Site, rule

_FLOAT_KINDS = {"maxf": "maximumf", "minf": "minimumf"}


@rule(Form.EITHER)
def constant(site: Site) -> Edits:
    if site.op.is_generic:
        site.move_to(site.attribute("value").start)
    else:
        site.entries()
    if site.at("@"):
        yield site.renamed("func.constant")
    elif site.at("["):
        yield site.renamed("complex.constant")
    elif site.at_word("unit"):
        raise Error("no op makes a value of type none now")


@rule(Form.EITHER)
def by_container(site: Site) -> Edits:
    site.skip_past(":")
    site.accept("(")
    if site.spelled(site.type()).text.startswith("tensor"):
        yield site.renamed(site.successor.replace("memref.", "tensor."))


@rule()
def atomic_kind(site: Site) -> Edits:
    if site.name == "affine.parallel":
        site.skip_past("reduce")
        kinds = site.bracketed("()").items
    else:
        kinds = [site.token()]
    for kind in kinds:
        if new := _FLOAT_KINDS.get(old := kind.text.strip('"')):
            _warn_of_nan(site, old)
            yield kind.becomes(kind.text.replace(old, new))


@rule(Form.EITHER)
def float_extreme(site: Site) -> Edits:
    _warn_of_nan(site, site.name.removeprefix("arith."))
    yield from ()


def _warn_of_nan(site: Site, kind: str) -> None:
    site.warn(
        f"'{kind}' is now '{_FLOAT_KINDS[kind]}', which propagates a NaN. Some lowerings used to "
        f"pass over it, as '{kind[:3]}numf' does"
    )


@rule()
def forall(site: Site) -> Edits:
    """In 15, the loop wrote to tensors from outside it and numbered the mapping."""
    site.skip_past("in")
    site.bracketed("()")
    if site.at("->"):
        raise Error("the tensors that it fills must now be given as its shared_outs")
    site.skip_to("{")
    site.bracketed("{}")
    mapping = site.entries().get("thread_dim_mapping")
    if mapping and re.search(r"\d", site.value_of(mapping).text):
        raise Error("thread_dim_mapping is now a mapping that says which processors are meant")
    yield from ()


@rule(Form.EITHER)
def parallel_terminator(site: Site) -> Edits:
    loop = site.op.parent
    if loop is None or loop.name != "scf.parallel":
        return
    if site.at("%"):
        raise Unfamiliar
    if any(op.name == "scf.reduce" for op in site.children(loop)):
        yield site.erased(site.op)
    else:
        yield site.renamed("scf.reduce")


@rule()
def merged_reductions(site: Site) -> Edits:
    """The first of a loop's reductions makes the edits for all of them."""
    loop = site.op.parent
    body = site.children(loop) if loop else []
    reductions = [op for op in body if op.name == "scf.reduce"]
    if not reductions or reductions[0] is not site.op:
        return
    if body[-1].name == "scf.yield":
        return  # once that is gone
    values, types, regions, heads = [], [], [], []
    for op in reductions:
        with site.visiting(op.name_end, op.end):
            operand = site.bracketed("()")
            site.take(":")
            type_ = site.type()
            regions.append(site.bracketed("{}"))
        values.append(only(operand.items).text)
        types.append(type_.text)
        heads.append((operand.start, type_.end))
    head = f"({', '.join(values)} : {', '.join(types)})"
    if body[-len(reductions) :] == reductions:
        yield Edit(*heads[0], head)
        for previous, op, (_, end) in zip(regions, reductions[1:], heads[1:], strict=False):
            if site.text[previous.end : op.start].isspace():
                yield Edit(previous.end, end, ",")
            else:
                yield from (previous.followed_by(","), Edit(op.start, end, ""))
        return
    yield from map(site.erased, reductions)
    merged = f"scf.reduce{head} {', '.join(region.text for region in regions)}"
    yield site.inserted_after(body[-1], merged)


@rule()
def numbered_result(site: Site) -> Edits:
    """In one map, mlir-opt reads the `#1` only where it first meets the name."""
    uses = sorted(site.op.uses.values(), key=lambda use: use.start)
    operands = [site.piece(use.start, use.end) for use in uses]
    if not any("#" in each.text for each in operands):
        return
    maps: list[Piece] = []
    while site.has_ahead("[", "(", "{") and not site.at("{"):
        maps += site.bracketed("()").items if site.at("(") else [site.token()]
    for map_ in maps:
        met = set()
        for operand in (each for each in operands if map_.start <= each.start < map_.end):
            name, is_numbered, _ = operand.code.partition("#")
            if is_numbered and name in met:
                is_symbol = re.search(r"symbol\s*\(\s*\Z", site.text[map_.start : operand.start])
                same = "()[s0] -> (s0)>()[{}]" if is_symbol else "(d0) -> (d0)>({})"
                apply = f"affine.apply affine_map<{same.format(operand.text)}"
                yield operand.becomes(site.define("index", apply))
            met.add(name)
