"""Runs the tables that lark makes from a `.lark` file, in the middle of a larger text.

lark's own loop wants a whole string. A type or attribute has no end marker, so this loop takes
the longest prefix that the grammar allows: it shifts if it can, and otherwise ends the rule.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Final

from irtext.diagnostics import Error
from irtext.syntax.cursor import BARE_ID, Cursor, Token, cached_token, token
from irtext.syntax.grammars.tables import GRAMMAR_FOLDER, load_tables, ship_tables

_LITERAL: Final = token(rf"{BARE_ID}|->|[^ \t\r\n]")
_MAX_OPEN_SYMBOLS: Final = 50_000  # room for 10,000 nested call sites or parentheses


class _State:
    """What may come next, and the rule that ends here if none of it does."""

    def link(self, description: Any, states: list[_State], patterns: Mapping[str, str]) -> None:
        literals, choices, delegated, gotos, reduction, self.awaited = description
        self.literals = {literal: states[number] for literal, number in literals.items()}
        self.pattern_names = [name for name, _ in choices]
        self.patterns = [
            (self._compiling(place, patterns[name]), states[number])
            for place, (name, number) in enumerate(choices)
        ]
        self.delegate: str | None = delegated[0] if delegated else None
        self.after_delegate = states[delegated[1] if delegated else 0]
        self.gotos = {rule: states[number] for rule, number in gotos.items()}
        ending: tuple[str, int, str | None, list[Any]] = reduction or ("", 0, None, [])
        self.rule, self.length, self.callback, children = ending
        is_plain = not self.callback and not self.rule.startswith(("_", "$"))
        self.passes_child_on = is_plain and self.length == 1
        self.is_the_end = self.rule.startswith("$") and not (literals or choices or delegated)
        self.pick: Callable[[list[Any]], Any] | None = None
        """Takes the rule's children from the top of the stack. The grammar's root has none."""
        if is_plain and children:
            self.pick = itemgetter(children[0][0] - self.length)
        elif self.rule and not self.rule.startswith("$"):
            self.pick = _picker(children, self.length, as_list=not self.callback)

    def _compiling(self, place: int, pattern: str) -> Callable[[str, int], Token | None]:
        """A matcher that puts the real one in its place. Most texts need few of the patterns."""

        def match(text: str, offset: int) -> Token | None:
            self.patterns[place] = cached_token(pattern), self.patterns[place][1]
            return self.patterns[place][0](text, offset)

        return match

    def skip_idle_states(self) -> None:
        """Go straight past each `?rule: child` after which nothing else could follow."""

        def past_idle(state: _State) -> _State:
            while state.passes_child_on and not (
                state.literals or state.patterns or state.delegate
            ):
                state = self.gotos[state.rule]
            return state

        self.gotos = {rule: past_idle(state) for rule, state in self.gotos.items()}
        self.after_delegate = past_idle(self.after_delegate) if self.delegate else self


def _picker(
    children: list[tuple[int, bool] | None], length: int, *, as_list: bool
) -> Callable[[list[Any]], Any]:
    places = [(child[0] - length, child[1]) if child else (0, False) for child in children]
    if len(places) > 1 and not as_list and not any(is_spliced for _, is_spliced in places):
        return itemgetter(*(place for place, _ in places))

    def pick(values: list[Any]) -> list[Any]:
        picked: list[Any] = []
        for place, is_spliced in places:
            if not is_spliced:
                picked.append(values[place])
            elif picked:
                picked += values[place]
            else:  # taking the list over keeps a long repetition linear
                picked = values[place]
        return picked

    return pick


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
        self._first_states: dict[str, _State] = {}

    def ship_tables(self) -> None:
        ship_tables(self._path, self._starts)

    def _load(self) -> dict[str, _State]:
        tables = load_tables(self._path, self._starts)
        states = [_State() for _ in tables["states"]]
        for state, description in zip(states, tables["states"], strict=True):
            state.link(description, states, tables["patterns"])
        for state in states:
            state.skip_idle_states()
        return {start: states[number] for start, number in tables["starts"].items()}

    def parse(self, cursor: Cursor, start: str, builder: object) -> Any:
        """Read one `start` at the cursor and return its value."""
        if not self._first_states:
            self._first_states = self._load()
        text, state = cursor.text, self._first_states[start]
        states, offsets = [state], [cursor.pos]
        values: list[Any] = [None]  # which is what an absent optional child is picked from
        value: Any
        while True:
            offset, target = cursor.pos, None
            if state.literals and (value := _LITERAL(text, offset)):
                target = state.literals.get(value[1])
            if target is None:
                for matcher, candidate in state.patterns:
                    if value := matcher(text, offset):
                        target = candidate
                        break
            if target is not None:
                cursor.pos = value.end()
                if len(states) > _MAX_OPEN_SYMBOLS:
                    raise cursor.error("nesting is deeper than the limit of 10000 levels", offset)
            elif state.delegate and (value := getattr(builder, state.delegate)()) is not None:
                target = state.after_delegate
            elif state.passes_child_on:
                state = states[-1] = states[-2].gotos[state.rule]
                continue
            elif state.pick:
                value = state.pick(values)
                if keep := -state.length:
                    offset = offsets[keep]
                    del values[keep:], offsets[keep:], states[keep:]
                if state.callback:
                    try:
                        value = getattr(builder, state.callback)(offset, *value)
                    except Error as error:
                        raise error.placed(cursor.source, offset) from None
                target = states[-1].gotos[state.rule]
                if target.is_the_end:
                    return value
            elif state.rule:
                return values[1]
            else:
                raise self._complaint(cursor, state)
            state = target
            states.append(state)
            values.append(value)
            offsets.append(offset)

    def _complaint(self, cursor: Cursor, state: _State) -> Error:
        keys = [f"{rule} {symbol}" for rule, symbol in state.awaited]
        keys += [rule for rule, _ in state.awaited]
        keys = [re.sub(r"^\$root_|^__|_(star|plus)_\d+", "", key) for key in keys]  # lark's own
        phrase = next((self._phrases[key] for key in keys if key in self._phrases), None)
        if phrase is None:
            wanted = [f"'{literal}'" for literal in sorted(state.literals)]
            wanted += [name.lower().replace("_", " ") for name in state.pattern_names]
            phrase = f"expected {' or '.join(wanted)}"
        return cursor.error(phrase[1:]) if phrase.startswith("^") else cursor.missing(phrase)
