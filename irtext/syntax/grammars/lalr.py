"""Turns lark's LALR analysis of a grammar into plain data. Only a cache miss imports this."""

from __future__ import annotations

from typing import Any

from lark import Lark
from lark.common import ParserConf
from lark.grammar import Rule
from lark.lexer import PatternStr, TerminalDef
from lark.parsers.lalr_analysis import LALR_Analyzer


def compile_grammar(text: str, starts: tuple[str, ...], import_folder: str) -> dict[str, Any]:
    """The `states` (see `_describe`), each start symbol's first state, and the token `patterns`."""
    lark = Lark(text, parser="lalr", start=list(starts), import_paths=[import_folder])
    # `Lark` has checked the grammar, but keeps no items, and error messages are chosen by item.
    analysis: Any = LALR_Analyzer(ParserConf(lark.rules, {}, list(starts)))
    analysis.compute_lr0_states()
    terminals = {str(terminal.name): terminal for terminal in lark.terminals}
    numbers = {itemset: number for number, itemset in enumerate(analysis.lr0_itemsets)}
    return {
        "states": [_describe(itemset, numbers, terminals) for itemset in numbers],
        "starts": {start: numbers[state] for start, state in analysis.lr0_start_states.items()},
        "patterns": {name: str(each.pattern.to_regexp()) for name, each in terminals.items()},
    }


def _describe(itemset: Any, numbers: dict[Any, int], terminals: dict[str, TerminalDef]) -> Any:
    """One state: where each literal, pattern, delegated token and rule leads, and what it ends."""
    literals, patterns, delegated, gotos = {}, [], None, {}
    for symbol, target in itemset.transitions.items():
        name, number = str(symbol.name), numbers[target]
        if not symbol.is_term:
            gotos[name] = number
        elif name not in terminals:
            delegated = (f"read_{name.lower()}", number)
        elif isinstance(terminals[name].pattern, PatternStr):
            literals[str(terminals[name].pattern.value)] = number
        else:
            patterns.append((-terminals[name].priority, name, number))
    ended = [item.rule for item in itemset.closure if item.is_satisfied]
    if len(ended) > 1:
        raise ValueError(f"these rules end in the same place and need a lookahead: {ended}")
    awaited = sorted(
        (str(item.rule.alias or item.rule.origin.name), _symbol_text(item.next, terminals))
        for item in itemset.kernel
        if not item.is_satisfied
    )
    ordered_patterns = [(name, number) for _, name, number in sorted(patterns)]
    reduction = _reduction(ended[0]) if ended else None
    return literals, ordered_patterns, delegated, gotos, reduction, awaited


def _symbol_text(symbol: Any, terminals: dict[str, TerminalDef]) -> str:
    terminal = terminals.get(symbol.name)
    is_literal = terminal and isinstance(terminal.pattern, PatternStr)
    return str(terminal.pattern.value if terminal and is_literal else symbol.name)


def _reduction(rule: Rule) -> Any:
    """A rule's name, length, callback, and the children that the callback gets.

    A child is (position, whether it is a `_rule` whose own children are spliced in), or None for
    an absent `[optional]`.
    """
    symbols = iter(enumerate(rule.expansion))
    children: list[tuple[int, bool] | None] = []
    for absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if absent:
            children.append(None)
            continue
        position, symbol = next(symbols)
        if not symbol.is_term:
            children.append((position, symbol.name.startswith("_")))
        elif rule.options.keep_all_tokens or not symbol.filter_out:  # type: ignore[attr-defined]
            children.append((position, False))
    name = str(rule.origin.name)
    passes_child_on = rule.options.expand1 and not rule.alias and len(children) == 1
    callback = None if passes_child_on or name.startswith(("_", "$")) else str(rule.alias or name)
    return name, len(rule.expansion), callback, children
