"""Finds a chunk's ops, aliases, types and attributes without knowing any op's syntax.

One pass over the tokens, with a stack of open brackets. Nothing makes it fail.
"""

from __future__ import annotations

import re
from collections import Counter

from attrs import define, field, frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.ir.floats import FLOAT_FORMATS
from irtext.ir.nodes import Attribute, Node, Type
from irtext.ir.registry import find_dialect, find_op
from irtext.source.recorder import Record, Recorder
from irtext.source.tokens import COMMENT, peek
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, SUFFIX_ID, Token, token
from irtext.syntax.recursion import room_to_nest
from irtext.syntax.types import COMPOSITE_KEYWORDS

_OPENER_OF = {")": "(", "]": "[", "}": "{", ">": "<", "#-}": "{-#"}
_OPENERS = frozenset(_OPENER_OF.values())
_CONNECTORS = frozenset([",", "=", "->", ":"])
_SHORT_OP_NAMES = frozenset(["module", "func", "return", "call", "call_indirect"])
# Words with which the ops of MLIR's own dialects continue on a new line.
_CLAUSES = "attributes case from in ins into iter_args loc outs shared_outs step threads to"
_CLAUSE_WORDS = frozenset(_CLAUSES.split())
_ATTRIBUTE_KEYWORDS = frozenset(
    ["affine_map", "affine_set", "array", "dense", "dense_resource", "sparse", "strided"]
)

_RESULT = rf"(%{SUFFIX_ID})(?:{SPACE}:{SPACE}([0-9]++))?"
_OP_NAME = rf"(?P<name>{BARE_ID}|{STRING}(?={SPACE}\())"
_RESULTS_AND_NAME = token(
    rf"(?P<results>{_RESULT}(?:{SPACE},{SPACE}{_RESULT})*+){SPACE}={SPACE}{_OP_NAME}"
)
_NAME = token(_OP_NAME)
_results_in = re.compile(f"{COMMENT}|{_RESULT}").finditer
_first_key = re.compile(rf"\{{{SPACE}({BARE_ID}|{STRING}){SPACE}([=,}}])").match
_is_keyword_type = re.compile("|".join([*FLOAT_FORMATS, "index", "none", "[su]?i[0-9]+"])).fullmatch
_is_typed_number = re.compile(rf"-?[0-9][\w.+\-]*+{SPACE}:").match
_is_word = re.compile(BARE_ID).fullmatch


@frozen
class Result:
    """`%name` or `%name:count` in front of an op."""

    name: str
    count: int
    start: int
    end: int


@define(eq=False)
class Bracket:
    """An open bracket. If it holds a region, `op` is the one that is being read there."""

    opener: str
    start: int
    end: int
    outer_region: Bracket | None = field(repr=False)
    is_region: bool = False
    is_foreign: bool = False
    owner: Statement | None = field(default=None, repr=False)
    op: Statement | None = field(default=None, repr=False)
    indentation: int = 0


@define(eq=False)
class Statement:
    """An op, as far as it can be told without its syntax."""

    name: str
    results: list[Result]
    start: int
    name_start: int
    name_end: int
    end: int
    region: Bracket
    is_generic: bool

    @property
    def is_known(self) -> bool:
        return find_op(self.name) is not None

    @property
    def is_foreign(self) -> bool:
        """Whether it may be an op that irtext has no definition of."""
        dialect = find_dialect(self.name.partition(".")[0]) if "." in self.name else None
        return not self.is_known and (dialect is None or dialect.partial)


@define
class Definition:
    """An alias, with the span of its value."""

    name: str
    start: int
    end: int
    value: Type | Attribute | None = None


@frozen
class Outline:
    """Each list is in the order of the text, with the outer of two values first."""

    source: Source
    ops: list[Statement]
    definitions: list[Definition]
    aliases: dict[str, Node]
    values: list[Record]
    errors: list[Diagnostic]


def outline_of(source: Source) -> Outline:
    scanner = _Scanner(source)
    with room_to_nest():
        scanner.scan()
    reader = scanner.reader
    values = sorted(dict.fromkeys(reader.records), key=lambda record: (record.start, -record.end))
    return Outline(
        source,
        scanner.ops,
        scanner.definitions,
        reader.aliases,
        values,
        reader.errors,
    )


class _Scanner:
    def __init__(self, source: Source) -> None:
        self.reader = Recorder(source)
        self.text = source.text
        self.ops: list[Statement] = []
        self.definitions: list[Definition] = []
        self.region = Bracket("", 0, len(self.text), None, is_region=True)
        self.stack = [self.region]
        self.open_counts: Counter[str] = Counter()
        self.unfinished_definition: Definition | None = None
        self.previous = ""
        """The last token, or "" after a whole type, attribute or op name."""
        self.previous_end = 0

    def scan(self) -> None:
        reader = self.reader
        while not reader.at_end:
            found = peek(reader)
            if self._statement(found) or self._value(found):
                self.previous, self.previous_end = "", reader.previous_end()
                continue
            if found[1] in _OPENERS:
                self._open(found)
            elif found[1] in _OPENER_OF:
                self._close(found[1])
            self.previous, self.previous_end, reader.pos = found[1], found.end(1), found.end()
        while len(self.stack) > 1:
            self._pop()
        self._end_statement()

    # Brackets

    def _open(self, found: Token) -> None:
        opener, start = found[1], found.start()
        if opener == "{-#":
            self._end_statement()
        bracket = Bracket(opener, start, len(self.text), self.region, owner=self.region.op)
        is_properties = self.previous in (")", "]") and self.text.startswith("{", found.end())
        bracket.is_foreign = self.stack[-1].is_foreign or (
            opener in ("<", "{-#") and not is_properties
        )
        if opener == "{" and not bracket.is_foreign and not self._is_dictionary(start):
            bracket.is_region = True
            self.region = bracket
        self.stack.append(bracket)
        self.open_counts[opener] += 1

    def _close(self, closer: str) -> None:
        """A closer also ends the brackets within it that were left open. `>` may be an operator."""
        opener = _OPENER_OF[closer]
        if self.stack[-1].opener == opener:
            self._pop()
        elif closer in ("}", "#-}") and self.open_counts[opener]:
            while self._pop().opener != opener:
                pass
        elif closer != ">" and self.stack[-1].opener == "<":
            while self.stack[-1].opener == "<":
                self._pop()
            self._close(closer)

    def _pop(self) -> Bracket:
        bracket = self.stack.pop()
        bracket.end = self.reader.pos
        self.open_counts[bracket.opener] -= 1
        if bracket.is_region and bracket.outer_region:
            self._end_statement()
            self.region = bracket.outer_region
        return bracket

    def _is_dictionary(self, brace: int) -> bool:
        first = _first_key(self.text, brace)
        if not first or first[2] != "}" or self.previous == "attributes":
            return first is not None
        # `{ name }` is a unit attribute or a region with one op.
        is_op = first[1].endswith(("return", "yield", "terminator")) or find_op(first[1])
        return not is_op and "\n" not in first[0] and self.previous != "module"

    # Ops, block labels and alias definitions

    def _statement(self, found: Token) -> bool:
        """Take the head of an op, or a definition, if one starts with this token."""
        word, start = found[1], found.start()
        if word[0] == "%":
            return self.previous != "," and self._op_with_results(start)
        if self.stack[-1] is not self.region:
            return False
        if word[0] in "#!":
            is_definition = len(self.stack) == 1 and self.text.startswith("=", found.end())
            return is_definition and len(word) > 1 and self._definition(found)
        if word[0] == "^":
            if self._is_label(found):
                self._end_statement()
            return False
        head = _NAME(self.text, start)
        return head is not None and self._is_op_name(head) and self._begin_op(head, [])

    def _op_with_results(self, start: int) -> bool:
        head = _RESULTS_AND_NAME(self.text, start)
        if not head:
            return False
        name, begins_line = head["name"], self._indentation(start) is not None
        if "." in name and begins_line:  # recovers from a bracket that was left open
            while self.stack[-1] is not self.region:
                self._pop()
        # The last test keeps out `affine.for %i = max ...`.
        if self.stack[-1] is not self.region or not (
            "." in name or name[0] == '"' or begins_line or not self._follows_a_name()
        ):
            return False
        results = [
            Result(each[1], int((each[2] or "1")[:18]), *each.span())
            for each in _results_in(self.text, *head.span("results"))
            if each[1]
        ]
        return self._begin_op(head, results)

    def _follows_a_name(self) -> bool:
        return self.region.op is not None and self.region.op.name_end == self.previous_end

    def _is_op_name(self, head: Token) -> bool:
        name, region = head["name"], self.region
        if self.previous in _CONNECTORS and (region.op or self.previous != ":"):
            return False
        indentation = self._indentation(head.start())
        is_short_name = name in _SHORT_OP_NAMES and not self.text.startswith("(", head.end())
        if "." in name or name[0] == '"' or is_short_name:
            # After a keyword or an op's name it is a parameter, as in `applies stablehlo.add`.
            return indentation is not None or not (
                _is_word(self.previous) or self._follows_a_name()
            )
        # Other dialects too may drop their prefix within their own ops. Only the layout tells.
        may_have_short_names = region.owner is not None and not region.owner.is_known
        return (
            indentation is not None
            and (region.op is None or (may_have_short_names and indentation <= region.indentation))
            and name not in _CLAUSE_WORDS
            and not _is_keyword_type(name)
            and not self.text.startswith(("{", "=", "<"), head.end())
            and not self.unfinished_definition
        )

    def _is_label(self, found: Token) -> bool:
        if self.text.startswith(":", found.end(1)):
            return True
        stands_first = self.previous == "{" or self._indentation(found.start()) is not None
        return stands_first and self.previous != ","

    def _indentation(self, start: int) -> int | None:
        """None unless the token at `start` is the first on its line."""
        line_start = self.text.rfind("\n", self.previous_end, start) + 1
        return start - line_start if line_start or not self.previous_end else None

    def _begin_op(self, head: Token, results: list[Result]) -> bool:
        self._end_statement()
        region, name, start = self.region, head["name"], head.start()
        is_generic = name[0] == '"'
        name = name[1:-1] if is_generic else _full_name(name, region.owner)
        region.op = Statement(name, results, start, *head.span("name"), start, region, is_generic)
        if (indentation := self._indentation(start)) is not None:
            region.indentation = indentation
        self.ops.append(region.op)
        self.reader.pos = head.end()
        return True

    def _definition(self, name: Token) -> bool:
        self._end_statement()
        reader = self.reader
        reader.move_to(name.end() + 1)
        definition = Definition(name[1], reader.pos, reader.pos)
        self.definitions.append(definition)
        reader.pos = name.start()
        if reader.attempt(reader.alias_definition, is_certain=True):
            value = reader.aliases[name[1]]
            assert isinstance(value, Type | Attribute)
            definition.value, definition.end = value, reader.previous_end()
        else:
            reader.broken_aliases.add(name[1])
            reader.pos = definition.start
            self.unfinished_definition = definition
        return True

    def _end_statement(self) -> None:
        if self.region.op:
            self.region.op.end = self.previous_end
            self.region.op = None
        if definition := self.unfinished_definition:
            definition.end = max(definition.start, self.previous_end)
            self.unfinished_definition = None

    # Types and attributes

    def _value(self, found: Token) -> bool:
        """Take a type or an attribute, if one starts with this token and can be read."""
        reader, word = self.reader, found[1]
        if word in _OPENER_OF or word[0] == "%":
            return False
        if self.stack[-1].is_foreign:
            return reader.attempt_in_foreign_body()
        if self._starts_type(found):
            return reader.attempt(reader.type)
        return self._starts_attribute(found) and reader.attempt(reader.attribute)

    def _starts_type(self, found: Token) -> bool:
        word = found[1]
        if word in COMPOSITE_KEYWORDS:
            return self.text.startswith("<", found.end())
        if _is_keyword_type(word):
            return not self.text.startswith(("=", "("), found.end()) and self.previous != "="
        return (word[0] == "!" and len(word) > 1) or (word == "(" and self.previous == ":")

    def _starts_attribute(self, found: Token) -> bool:
        word, start = found[1], found.start()
        if word in _ATTRIBUTE_KEYWORDS or word == "loc":
            return self.text.startswith("(" if word == "loc" else "<", found.end())
        if word == "{":
            return self._is_dictionary(start)
        if word[0] == "#":
            return len(word) > 1 and not word[1].isdigit()
        # Elsewhere, as in `dim = 0 : i32`, the type may well be the op's.
        stands_alone = self.previous == "(" or self._follows_a_name()
        return stands_alone and _is_typed_number(self.text, start) is not None


def _full_name(written: str, parent: Statement | None) -> str:
    """`return` within `func.func` is `func.return`. Within an unknown op it stays as it is."""
    if "." in written:
        return written
    definition = find_op(parent.name if parent else "builtin.module")
    dialect = definition.default_dialect if definition else None
    return f"{dialect}.{written}" if dialect else written
