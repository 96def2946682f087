"""Runs the tables that lark makes from a `.lark` file, in the middle of a larger text.

lark's own loop wants a whole string. A type or attribute has no end marker, so this loop takes
the longest prefix that the grammar allows: it shifts if it can, and otherwise ends the rule.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from irtext.diagnostics import Error
from irtext.syntax.cursor import BARE_ID, Cursor, Token, token
from irtext.syntax.tables import GRAMMAR_FOLDER, load_tables

_LITERAL = token(rf"{BARE_ID}|->|[^ \t\r\n]")
_MAX_OPEN_SYMBOLS = 50_000  # room for 10,000 nested call sites or parentheses
_matcher: Callable[[str], Callable[[str, int], Token | None]] = cache(token)


class Grammar:
    """A lark grammar whose rules call the methods of a builder object.

    - When a rule (or `-> alias`) ends, `builder.rule(offset, *children)` gives its value. Children
      follow lark's conventions; tokens are `Token`s. An `Error` without a position gets `offset`.
    - A token named in `%declare NAME` is read by `builder.read_name()`, which may return None.
      That is how one grammar calls another.
    - A literal is one word, `->` or one character. Literals are tried before patterns.
    - `phrases` maps "rule symbol", or just "rule", to the message for when the parser is in that
      rule and that symbol is missing. Such a message points just past the previous token, or at
      the next token if it starts with "^".
    """

    def __init__(self, file: str, starts: tuple[str, ...], phrases: Mapping[str, str]) -> None:
        self._path = os.path.join(GRAMMAR_FOLDER, file)
        self._starts = starts
        self._phrases = phrases
        self._tables: dict[str, Any] | None = None

    def parse(self, cursor: Cursor, start: str, builder: object) -> Any:
        """Read one `start` at the cursor and return its value."""
        tables = self._tables
        if tables is None:
            tables = self._tables = load_tables(self._path, self._starts)
        table, patterns, text = tables["states"], tables["patterns"], cursor.text
        state = table[tables["starts"][start]]
        states = [state]
        offsets: list[int] = []
        values: list[Any] = []
        while True:
            literals, choices, delegated, _, reduction, _ = state
            offset = cursor.pos
            target = None
            value: Any
            if literals and (value := _LITERAL(text, offset)):
                target = literals.get(value[1])
            if target is None:
                for name, candidate in choices:
                    if value := _matcher(patterns[name])(text, offset):
                        target = candidate
                        break
            if target is not None:
                cursor.pos = value.end()
                if len(states) > _MAX_OPEN_SYMBOLS:
                    raise cursor.error("nesting is deeper than the limit of 10000 levels", offset)
            elif delegated and (value := getattr(builder, delegated[0])()) is not None:
                target = delegated[1]
            elif reduction is None:
                raise self._complaint(cursor, state)
            else:
                rule, length, callback, recipe = reduction
                if rule[0] == "$":
                    return values[0]
                base = len(values) - length
                children: list[Any] = []
                for child in recipe:
                    if child is None:
                        children.append(None)
                    elif not child[1]:
                        children.append(values[base + child[0]])
                    elif children:
                        children += values[base + child[0]]
                    else:  # taking the list over keeps a long repetition linear
                        children = values[base + child[0]]
                if length:
                    offset = offsets[base]
                    del values[base:], offsets[base:], states[base + 1 :]
                if callback is None:
                    value = children if rule[0] == "_" else children[0]
                else:
                    try:
                        value = getattr(builder, callback)(offset, *children)
                    except Error as error:
                        raise error.placed(cursor.source, offset) from None
                target = states[-1][3][rule]
            state = table[target]
            states.append(state)
            values.append(value)
            offsets.append(offset)

    def _complaint(self, cursor: Cursor, state: Any) -> Error:
        literals, choices, _, _, _, awaited = state
        keys = [f"{rule} {symbol}" for rule, symbol in awaited] + [rule for rule, _ in awaited]
        keys = [re.sub(r"^\$root_|^__|_(star|plus)_\d+", "", key) for key in keys]  # lark's own
        phrase = next((self._phrases[key] for key in keys if key in self._phrases), None)
        if phrase is None:
            wanted = [f"'{literal}'" for literal in sorted(literals)]
            wanted += [name.lower().replace("_", " ") for name, _ in choices]
            phrase = f"expected {' or '.join(wanted)}"
        return cursor.error(phrase[1:]) if phrase.startswith("^") else cursor.missing(phrase)
