"""Describes a declared op: its parts, their types and defaults, and its syntax."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from irtext.core.context.registry import (
    Context,
    chosen_context,
    dialect_names,
    find_dialect,
    find_op,
)
from irtext.core.declarations.constraints import Arity, RegionConstraint
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import ADDS_TO, OPEN_ENDED, REFERS_BY_STRING, Trait
from irtext.diagnostics import Error, printable

_KINDS = ("operands", "attributes", "results", "regions", "successors")
_PRIVATE_TRAITS = (
    Trait.CACHED,
    Trait.NAMED_BY_CONTEXT,
    Trait.MERGES_OPERANDS,
    ADDS_TO,
    OPEN_ENDED,
    REFERS_BY_STRING,
)
_WIDTH = 88


def definition_named(name: str) -> OpDefinition:
    """The op's definition, or an error that suggests a similar name."""
    if definition := find_op(name):
        return definition
    from difflib import get_close_matches  # only a mistake needs it

    prefix, dot, rest = name.partition(".")
    dialect = find_dialect(prefix)
    if dialect and dialect.partial:
        in_part = f"irtext has only part of the '{prefix}' dialect; Operation() makes any op"
        raise Error(f"no op named '{name}' is declared", hint=in_part)
    if dialect:
        similar = dialect.ops_spelt_like(name, 3)
    else:
        similar = [each + dot + rest for each in get_close_matches(prefix, dialect_names(), 1)]
    other_way = None if dialect else "Operation() makes any op"
    hint = f"did you mean {' or '.join(similar)}?" if similar else other_way
    raise Error(f"no op named '{name}' is declared", hint=hint)


def explain(name: str, *, context: Context | None = None) -> str:
    """What `irtext explain OP` prints: the op's parts by the names that `build` takes."""
    with chosen_context(context).in_force():
        return render_op(op_facts(definition_named(name)))


def op_facts(definition: OpDefinition) -> dict[str, Any]:
    inferred = definition.inferable_from(set(definition.operands))
    if formulas := definition.implied_results:
        inferred.update(definition.results if callable(formulas) else formulas)
    facts: dict[str, Any] = {"op": definition.name}
    facts |= {"summary": definition.summary} if definition.summary else {}
    for kind in _KINDS:
        declared = getattr(definition, kind).items()
        facts[kind] = [_part(definition, name, constraint) for name, constraint in declared]
    for result in facts["results"]:
        result["inferred"] = result["name"] in inferred
    traits = [each for each in definition.traits if each not in _PRIVATE_TRAITS]
    syntax = " ".join(definition.format.split()) if definition.format else definition.synopsis
    return facts | {
        "traits": [each.name.lower() if isinstance(each, Trait) else each.name for each in traits],
        "parents": list(definition.parents),
        "terminator": definition.implicit_terminator,
        "has_custom_form": definition.format is not None or definition.parse is not None,
        "syntax": syntax,
    }


def _part(definition: OpDefinition, name: str, constraint: Any) -> dict[str, Any]:
    if isinstance(constraint, Arity):
        arity, takes = constraint, "a block"
    elif isinstance(constraint, RegionConstraint):
        arity, takes = constraint.arity, _block_count(constraint)
    else:
        arity, takes = constraint.arity, constraint.description
    part = {"name": name, "takes": takes, "arity": arity.value}
    if (default := getattr(constraint, "default", None)) is not None:
        part["default"] = str(default)
    return part


def _block_count(constraint: RegionConstraint) -> str:
    if constraint.max_blocks != 1:
        return "blocks"
    return "one block" if constraint.min_blocks else "at most one block"


def render_op(facts: dict[str, Any]) -> str:
    from textwrap import wrap  # most runs explain nothing

    width = max((len(part["name"]) for kind in _KINDS for part in facts[kind]), default=0)
    lines = [facts["op"]]
    for heading, rows in _sections(facts, width):
        lines += [heading] if rows else []
        for label, text in rows:
            indents = {"initial_indent": f"  {label}", "subsequent_indent": " " * (len(label) + 4)}
            lines += wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False, **indents)  # type: ignore[arg-type]
    return "\n".join(lines) + "\n"


def _sections(facts: dict[str, Any], width: int) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    yield "summary", [("", printable(facts["summary"]))] if "summary" in facts else []
    for kind in _KINDS:
        yield kind, [(f"{part['name']:{width}}  ", _describe(part)) for part in facts[kind]]
    lists = {
        "traits": ", ".join(facts["traits"]),
        "stands in": " or ".join(facts["parents"]),
        "implied terminator": facts["terminator"],
    }
    yield from ((heading, [("", text)]) for heading, text in lists.items() if text)
    if facts["syntax"] is not None:
        yield "syntax", [("", f"{facts['op']} {facts['syntax']}")]
    else:
        yield "syntax", [("", "hand-written" if facts["has_custom_form"] else "generic form only")]


def _describe(part: dict[str, Any]) -> str:
    notes = [part["arity"]] if part["arity"] != Arity.ONE.value else []
    notes += [f"default {part['default']}"] if "default" in part else []
    notes += ["inferred"] if part.get("inferred") else []
    return f"{part['takes']} ({', '.join(notes)})" if notes else str(part["takes"])
