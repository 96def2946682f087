"""Decides which unknown ops define the symbol that they name first, once all are read."""

from __future__ import annotations

import re
from collections import ChainMap
from functools import cache
from typing import NamedTuple

from attrs import evolve

from irtext.core.context.registry import find_op
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.custom_syntax import CustomSyntax, Placeholder, Role

_keywords = re.compile(r"[\w\s]*+").fullmatch
_find_visibility = re.compile(r"\b(?:public|private|nested)\b").search
_is_call = re.compile(r"\s*+\(\s*+\)\s*+:").match


def define_symbols(root: Operation) -> None:
    declaration_of = cache(find_op)
    pending = [(root, ChainMap[str, Operation](), True)]
    while pending:
        owner, outer, may_be_table = pending.pop()
        if declared := owner.definition or (declaration_of(owner.name) if owner.syntax else None):
            may_be_table = Trait.SYMBOL_TABLE in declared.traits
        for block in (block for region in owner.regions for block in region.blocks):
            # Text cannot tell a table from a function, but a function mostly has values.
            plain = [op for op in block.operations if not op.results]
            has_values = block.arguments or len(plain) < len(block.operations)
            is_table = may_be_table and bool(declared or not has_values)
            plain = (
                [op for op in plain if not op.operand_list]
                if is_table or not owner.definition
                else []
            )
            defined = (
                _define_in(plain, outer, is_table, is_table and _is_named_table(owner))
                if plain
                else {}
            )
            visible = outer.new_child(defined) if defined else outer
            pending += [(op, visible, is_table) for op in block.operations if op.regions]


def _declaration_of(op: Operation) -> OpDefinition | None:
    """An op may be declared although its syntax is unknown, as an imported one often is."""
    return op.definition or (find_op(op.name) if op.syntax else None)


def _is_named_table(op: Operation) -> bool:
    """Whether it looks like `flow.executable @name {`, in which an outer name may be reused."""
    pieces = op.syntax.pieces if op.syntax and symbol_name(op) else ()
    after = pieces[pieces.index(Placeholder(Role.SYMBOL)) + 1 :][:1] if pieces else ()
    return bool(_declaration_of(op)) or any(
        isinstance(it, str) and not it.lstrip().startswith("(") for it in after
    )


def _define_in(
    plain: list[Operation], outer: ChainMap[str, Operation], is_table: bool, may_hide: bool
) -> dict[str, Operation]:
    defined = {name: op for op in plain if (name := symbol_name(op)) is not None}
    candidates = filter(None, map(_candidate, plain))
    # Of `vm.export @f` and `vm.func @f() {...}`, the second defines it.
    for each in sorted(candidates, key=lambda it: (not it.visibility, not it.op.regions)):
        if _declaration_of(each.op):
            is_likely = True
        elif each.op.regions:
            is_likely = is_table or each.name not in outer
        else:
            is_likely = is_table and (may_hide or each.name not in outer) and not each.is_call
        if each.name not in defined and (is_likely or each.visibility):
            defined[each.name] = each.op
            each.define()
    return defined


class _Candidate(NamedTuple):
    """An op without values whose text has only keywords before a symbol's name."""

    op: Operation
    syntax: CustomSyntax
    position: int
    name: str

    @property
    def visibility(self) -> re.Match[str] | None:
        first = self.syntax.pieces[0]
        return _find_visibility(first) if isinstance(first, str) else None

    @property
    def is_call(self) -> bool:
        following = self.syntax.pieces[self.position + 1 : self.position + 2]
        return any(isinstance(each, str) and _is_call(each) for each in following)

    def define(self) -> None:
        op, pieces = self.op, list(self.syntax.pieces)
        op.attributes["sym_name"], pieces[self.position] = (
            StringAttr(self.name),
            Placeholder(Role.SYMBOL),
        )
        if word := self.visibility:
            op.attributes["sym_visibility"] = StringAttr(word[0])
            pieces[:1] = (
                word.string[: word.start()],
                Placeholder(Role.VISIBILITY),
                word.string[word.end() :],
            )
        op.stated_properties, op.signature = evolve(self.syntax, pieces=tuple(pieces)), None


def _candidate(op: Operation) -> _Candidate | None:
    if not op.syntax:
        return None
    if (declared := _declaration_of(op)) and "sym_name" not in declared.attributes:
        return None
    for position, piece in enumerate(op.syntax.pieces):
        if isinstance(piece, SymbolRefAttr) and not piece.nested:
            return _Candidate(op, op.syntax, position, piece.root)
        if not (_keywords(piece) if isinstance(piece, str) else isinstance(piece, StringAttr)):
            break
    return None
