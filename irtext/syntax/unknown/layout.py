"""Tells from tokens and layout where an op starts, and whether a `{` opens a region."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from irtext.core.context.registry import find_op
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.diagnostics import Source
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, SUFFIX_ID, Token, token
from irtext.syntax.tokens import COMMENT, QUOTED, tokens_of

OP_NAME, VALUE = "the op's name", "a value"
"""What may stand for the previous token."""

_SHORT_OP_NAMES = frozenset(["module", "func", "return", "call", "call_indirect"])
CONNECTORS = frozenset([",", "=", "->", "=>", ":"])
_JOINING_WORDS = frozenset(["as", "case", "default", "else", "from", "in", "into", "step", "to"])
_TERMINATORS = ("return", "yield", "terminator", "output", "end")

RESULT = rf"(%{SUFFIX_ID})(?:{SPACE}:{SPACE}(0x[0-9a-fA-F]++|[0-9]++))?"
_RESULTS = rf"(?P<results>{RESULT}(?:{SPACE},{SPACE}{RESULT})*+){SPACE}={SPACE}"
_NAME = rf"(?P<name>{BARE_ID}|{STRING}(?={SPACE}\())"
_FULL_NAME = rf"(?:[A-Za-z_][\w$]*+\.[\w$.]++(?! *+[=,])|{STRING}(?=\())"

HEAD = token(f"(?:{_RESULTS})?{_NAME}")
"""An op's results, if it has any, and its name."""
RESULTS = token(_RESULTS)
surely_follows_an_op = re.compile(rf"\}}|(?:{_RESULTS})?{_FULL_NAME}|return\s|loc\(|\Z").match
is_keyword_type = re.compile("|".join([*FLOAT_FORMATS, "index", "none", "[su]?i[0-9]+"])).fullmatch

_find_line_with_an_op = re.compile(rf"\n[ \t]*+(?:{_RESULTS}{BARE_ID}|{_FULL_NAME})").search
_first_key = re.compile(rf"\{{{SPACE}({BARE_ID}|{STRING}){SPACE}([=,}}])").match
_starts_with_an_attribute = re.compile(rf"#{BARE_ID}(?!{SPACE}=)").match
_opening_brace = token(r"\{")
_indentation = re.compile(r"[ \t]*+").match
_space_at = re.compile(SPACE).match
_value_names = re.compile(f"%{SUFFIX_ID}").findall
_braces_and_definitions = re.compile(
    rf'(?=[{{}}\n"/])(?:{COMMENT}|{QUOTED}|(?P<close>\}})|(?P<start>[{{\n])'
    rf"(?:[ \t]*+(?:{_RESULTS}{_NAME}|\^{SUFFIX_ID}(?P<arguments>\([^\n/{{]*+)))?)"
).finditer


def is_full_name(name: str) -> bool:
    return "." in name or name[0] == '"'


def indentation_if_first(text: str, previous_end: int, start: int) -> int | None:
    """None unless the token at `start` is the first on its line."""
    line_start = text.rfind("\n", previous_end, start) + 1
    return start - line_start if line_start or not previous_end else None


def indentation_of_line(text: str, offset: int) -> int:
    """Of the line that holds `offset`. One that is far too long to be laid out has none."""
    start = text.rfind("\n", max(offset - 2000, 0), offset) + 1
    found = _indentation(text, start) if start or offset < 2000 else None
    return len(found[0]) if found else 0


def opens_dictionary(text: str, brace: int) -> bool:
    """Whether a key and `=` or `,` follow, which no region starts with."""
    first = _first_key(text, brace)
    return first is not None and first[2] != "}"


class Layout:
    """What one text's layout says. It looks ahead only where the next few tokens do not tell."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.tokens = tokens_of(source)

    def surely_starts_op(
        self, found: Token, previous: str, indentation: int, op_start: int
    ) -> bool:
        """Whether a line starts something new even if the op before it seems to go on."""
        word, text = found[1], self.text
        if word[0] == "%":
            head = HEAD(text, found.start())
            if head and head["results"] and is_full_name(head["name"]):
                return True
            is_aligned = indentation <= indentation_of_line(text, op_start)
            return is_aligned and previous in (VALUE, ">") and bool(RESULTS(text, found.start()))
        if indentation > indentation_of_line(text, op_start) or previous == "=":
            return False
        if word[0] == "^":
            return previous != "," and self._is_label(found)
        return word == "return" or ("." in word and find_op(word.strip('"')) is not None)

    def ends_op(self, found: Token, previous: str, indentation: int | None, op_start: int) -> bool:
        """Whether a token outside brackets is the first after the op that starts at `op_start`.

        `indentation` is that of the token if it is the first on its line.
        """
        word, text = found[1], self.text
        if word[0] in "#!":
            is_definition = len(word) > 1 and text.startswith("=", found.end())
            return is_definition and previous not in (":", "->") and indentation is not None
        if previous in CONNECTORS:
            return False
        if word[0] == "^":
            return text.startswith(":", found.end(1)) or (
                indentation is not None and self._is_label(found)
            )
        is_keyword = word[0].isalpha() and "." not in word and word not in _SHORT_OP_NAMES
        if (is_keyword and indentation is None) or not (head := HEAD(text, found.start())):
            return False
        name = head["name"]
        if head["results"]:  # but not `affine.for %i = max ...`
            return indentation is not None or is_full_name(name) or name in _SHORT_OP_NAMES
        if text.startswith("=", head.end()):
            return False
        if is_full_name(name) or (
            name in _SHORT_OP_NAMES and not text.startswith("(", head.end(1))
        ):
            # After a keyword it is a parameter, as in `applies stablehlo.add`.
            return indentation is not None or (
                previous in (VALUE, ")", "]", "}") and name[0] != '"'
            )
        if indentation is None or indentation > indentation_of_line(text, op_start):
            return False
        return self._is_short_name(head)

    def _is_label(self, label: Token) -> bool:
        end: int | None = label.end()
        if self.text.startswith("(", label.end()):
            end = self.tokens.end_of_brackets(label.end())
        return end is None or self.text.startswith(":", _space_at(self.text, end).end())  # type: ignore[union-attr]

    def _is_short_name(self, head: Token) -> bool:
        """Other words that start a line are clauses, which printers align with their op."""
        name = head["name"]
        if name in _JOINING_WORDS or is_keyword_type(name):
            return False
        ends_line = "\n" in head[0][len(name) :] and not self.text.startswith("{", head.end())
        is_followed = ends_line or self.text.startswith(("%", "@", "}", "loc("), head.end())
        return is_followed or name in self._definitions[1]

    def opens_region(self, brace: int, previous: str) -> bool | None:
        """None for `{}`, which may be an empty region or an empty dictionary."""
        text = self.text
        opening = _opening_brace(text, brace)
        if not opening or previous == "attributes":
            return False
        is_broken_off = "\n" in opening[0]
        if text.startswith(("^", "}"), opening.end()):
            return is_broken_off or text[opening.end()] == "^" or None
        if _starts_with_an_attribute(text, opening.end()):
            return False
        head = HEAD(text, opening.end())
        if not head:  # the sizes in `tensor<?xf32>{%n}`, or a region whose first op is garbled
            return opening.end() == len(text) or (is_broken_off and self._holds_an_op(brace))
        if head["results"]:
            return True
        name = head["name"]
        is_terminator = name.lower().endswith(_TERMINATORS)
        if first := _first_key(text, brace):
            if first[2] != "}" or name[0] == '"':
                return False
            is_spaced = opening.end() > brace + 1
            return (
                (is_spaced and is_terminator)
                or (is_broken_off and "." in name)
                or (find_op(name) is not None)
            )
        if is_full_name(name) or is_terminator or name in _SHORT_OP_NAMES:
            return True
        return name in self._definitions[1] or self._holds_an_op(brace)

    def _holds_an_op(self, brace: int) -> bool:
        end = self.tokens.end_of_brackets(brace) or len(self.text)
        return _find_line_with_an_op(self.text, brace, end) is not None

    def is_defined_within(self, name: str, braces: Iterable[int]) -> bool:
        """Whether an op or a block defines this value, anywhere directly in one of these braces."""
        return not self._definitions[0].get(name, set()).isdisjoint(braces)

    @cached_property
    def _definitions(self) -> tuple[dict[str, set[int]], set[str]]:
        """The `{` around each definition of a name, and the names of all ops with results."""
        homes: dict[str, set[int]] = {}
        op_names, braces = set(), [-1]
        for found in _braces_and_definitions(f"\n{self.text}"):
            if found["start"] == "{":
                braces.append(found.start() - 1)
            elif found["close"] and len(braces) > 1:
                braces.pop()
            if defined := found["results"] or found["arguments"]:
                op_names.add(found["name"])
                for name in _value_names(defined):
                    homes.setdefault(name, set()).add(braces[-1])
        return homes, op_names
