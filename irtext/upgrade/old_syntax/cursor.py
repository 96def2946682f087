"""What a rule is given: a cursor in a chunk that has been read, and ways to word an edit."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from enum import Flag, auto
from functools import cached_property
from typing import NamedTuple, TypeVar

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Node, Type
from irtext.diagnostics import Diagnostic, Error
from irtext.history import Change
from irtext.source.recording.record import Mention, Name, Record, WrittenOp
from irtext.source.skim import Skim, record_of
from irtext.syntax.cursor import SUFFIX_ID
from irtext.syntax.edits import Edit
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.tokens import COMMENT, Entry, comments_in
from irtext.upgrade.old_syntax.fragments import Bracketed, Fragment, FragmentCursor, Unfamiliar

N = TypeVar("N", bound=Node)
Edits = Iterator[Edit]

_CONSTANTS = ("arith.constant", "llvm.mlir.constant", "index.constant")
_value_names = re.compile(f"%{SUFFIX_ID}").findall
_rest_of_line = re.compile(rf"[ \t]*+(?:{COMMENT})?(?=\r?\n)").match


class UnknownRelease(Error):
    """What the text means depends on its release, which the user has not named."""

    def __init__(self) -> None:
        super().__init__("the release is not known")


class Form(Flag):
    CUSTOM = auto()
    GENERIC = auto()
    EITHER = CUSTOM | GENERIC


def form_of(op: Operation) -> Form:
    """For an op that has been read."""
    assert op.source
    return Form.GENERIC if op.source.text.startswith('"', op.offset) else Form.CUSTOM


def in_generic_form(op: Operation) -> bool:
    return form_of(op) is Form.GENERIC


RuleFunction = Callable[["RuleCursor"], Edits]


class Rule(NamedTuple):
    rewrite: RuleFunction
    forms: Form
    if_valid: Callable[[Operation], bool]


RULES: dict[str, Rule] = {}


def rule(
    forms: Form = Form.CUSTOM, if_valid: Callable[[Operation], bool] = lambda _: True
) -> Callable[[RuleFunction], RuleFunction]:
    """Lets the table of changes name a function that yields the edits for `cursor.op`.

    It starts after the op's name, and raises `Error` to say why the op must be left. The op
    gets the successor's name unless the rule gives it another. A rule for a type or an attribute
    has no op, and searches the whole chunk.

    `if_valid` says whether the rule may have work on an op of a chunk that LLVM 22 accepts. It only
    saves time: if no rule may, the chunk is read without a record.
    """

    def register(function: RuleFunction) -> RuleFunction:
        RULES[function.__name__] = Rule(function, forms, if_valid)
        return function

    return register


class RuleCursor(FragmentCursor):
    op: WrittenOp
    name: str
    """The op's name in the table of changes."""
    successor: str
    release: int
    """The release that made the change."""

    def __init__(
        self, read: Record | Skim, from_release: int | None, *, is_meant_to_fail: bool
    ) -> None:
        super().__init__(read.source)
        self.read = read
        self.remarks: list[Diagnostic] = []
        self.new_ops: list[str] = []
        self.is_meant_to_fail = is_meant_to_fail
        self.from_release = from_release
        self._numbers: Counter[str] = Counter()

    @property
    def record(self) -> Record:
        return record_of(self.read)

    def may_have_op(self, names: Callable[[str], bool]) -> bool:
        """A rule for the whole chunk asks this before it goes through the record."""
        return isinstance(self.read, Record) or any(map(names, self.read.ops_by_name))

    def enter(self, op: WrittenOp, name: str, change: Change) -> None:
        self.op, self.name, self.limit = op, name, op.end
        self.successor, self.release = change.ops[name] or "", change.release
        self.remarks, self.new_ops = [], []
        self.move_to(op.name_end)

    def predates_change(self) -> bool:
        """Whether the text was written before the change, for a rule that cannot tell."""
        if self.from_release is None:
            raise UnknownRelease
        return self.from_release < self.release

    def allow_reading_past_op(self) -> None:
        """The reader ends an op where today's syntax does, and the old one may have gone on."""
        self.limit = len(self.text)

    def warn(self, message: str, offset: int | None = None) -> None:
        offset = self.op.name_start if offset is None else offset
        self.remarks.append(Diagnostic(message, None, offset, "warning"))

    # What the text means

    def value(self, fragment: Fragment, kind: type[N]) -> N:
        """The type or attribute that is written there, which the rule needs to be of this kind."""
        reader = self.value_reader
        reader.pos, reader.depth = fragment.start, 0
        try:
            found: Node | None = reader.type() if issubclass(kind, Type) else reader.attribute()
        except Error:
            found = None
        if not isinstance(found, kind):
            shown = fragment.text[:60].partition("\n")[0].strip()
            raise Error(f"it depends on '{shown}', which cannot be read as {kind.__name__}")
        return found

    @cached_property
    def value_reader(self) -> ValueReader:
        reader = ValueReader(self.source, allow_unregistered=True)
        reader.aliases = self.read.aliases
        return reader

    def unaliased(self, fragment: Fragment) -> Fragment:
        """Where a type or attribute is written out: there, or in the definition of its alias."""
        while (alias := self._aliases.get(fragment.text)) and alias.start < fragment.start:
            fragment = alias
        return fragment

    @cached_property
    def _aliases(self) -> dict[str, Fragment]:
        return {each.name: self.fragment(each.start, each.end) for each in self.record.definitions}

    def constant_of(self, operand: Fragment) -> int | None:
        """The integer that an operand of the op is, if a constant defines it."""
        source = self.source_of(operand)
        if source is None or source.name not in _CONSTANTS:
            return None
        value = source.operation.attributes.get("value")
        return value.value if isinstance(value, IntegerAttr) else None

    def source_of(self, operand: Fragment) -> WrittenOp | None:
        """The op that defines an operand of this one."""
        mention = self.op.uses.get(operand.start)
        owner = getattr(mention and mention.target, "owner", None)
        return self._written.get(owner) if isinstance(owner, Operation) else None

    @cached_property
    def _written(self) -> dict[Operation, WrittenOp]:
        return {op.operation: op for op in self.record.ops}

    def uses_of(self, result: Name) -> list[Mention]:
        return self._uses.get(result.start, [])

    @cached_property
    def _uses(self) -> dict[int, list[Mention]]:
        uses = defaultdict(list)
        for op in self.record.ops:
            for mention in op.uses.values():
                if mention.target and (name := self.record.names.get(mention.target)):
                    uses[name.start].append(mention)
        return uses

    @staticmethod
    def children(op: WrittenOp) -> list[WrittenOp]:
        return [each for region in op.regions for block in region.blocks for each in block.ops]

    # The generic form

    def generic_signature(self) -> tuple[list[Fragment], list[Fragment], list[Fragment]]:
        """The op's operands, their types, and the types of its results."""
        self.move_to(self.op.name_end)
        operands = self.bracketed("()").items
        self.skip_past(":")
        return operands, *self.function_type(len(operands))

    def function_type(self, input_count: int) -> tuple[list[Fragment], list[Fragment]]:
        inputs = self.bracketed("()").items
        self.take("->")
        results = self.bracketed("()").items if self.at("(") else [self.type()]
        if len(inputs) != input_count:
            raise Unfamiliar
        return inputs, results

    def dictionaries(self) -> list[Bracketed]:
        """The op's properties and attributes. In custom form, the one that follows its name."""
        self.move_to(self.op.name_end)
        if not self.op.is_generic:
            return [self.bracketed("{}")] if self.at("{") else []
        found = []
        while self.has_ahead("<", "{", ":") and not self.at(":"):
            self.accept("<")
            found.append(self.bracketed("{}"))
        return found

    def attributes(self) -> dict[str, Entry]:
        """The entries of its dictionaries."""
        return self.entries_in(self.dictionaries())

    def entries_in(self, dictionaries: list[Bracketed]) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for dictionary in dictionaries:
            self.move_to(dictionary.start)
            entries |= self.entries()
        return entries

    def attributes_anywhere(self) -> dict[str, Entry]:
        """The same, wherever a custom form has its dictionary."""
        if self.op.is_generic:
            return self.attributes()
        entries: dict[str, Entry] = {}
        regions = {region.start: region.end for region in self.op.regions}
        self.move_to(self.op.name_end)
        while self.has_ahead("{"):
            if self.pos in regions:
                self.move_to(regions[self.pos])
            else:
                entries |= self.entries()
        return entries

    def attribute(self, key: str) -> Fragment:
        entry = self.attributes().get(key)
        if entry is None:
            raise Unfamiliar
        return self.value_of(entry)

    # Edits

    def renamed(self, name: str, op: WrittenOp | None = None) -> Edit:
        op = op or self.op
        return Edit(op.name_start, op.name_end, f'"{name}"' if op.is_generic else name)

    def after_name(self, text: str) -> Edit:
        return Edit(self.op.name_end, self.op.name_end, text)

    def with_entry(self, entry: str) -> Edit:
        if dictionaries := self.dictionaries():
            return dictionaries[0].appended(entry)
        end = self.previous_end()
        return Edit(end, end, f" {{{entry}}}")

    def without_entries(self, dictionary: Bracketed, *keys: str) -> Edit:
        """A dictionary that has no other entries goes as a whole."""
        kept = ""
        for before, item in zip([None, *dictionary.items], dictionary.items, strict=False):
            if item.text.partition("=")[0].strip(' \t\r\n"') not in keys:
                kept += (self.text[before.end : item.start] if before and kept else "") + item.text
        if kept:
            return Edit(dictionary.items[0].start, dictionary.items[-1].end, kept)
        start, end = dictionary.start, dictionary.end
        if self.text[start - 1] + self.text[end : end + 1] == "<>":
            start, end = start - 1, end + 1
        return Edit(start - (self.text[start - 1] == " "), end, "")

    def fresh_name(self, stem: str) -> str:
        while True:
            number = self._numbers[stem]
            self._numbers[stem] += 1
            if (name := f"%{stem}_{number}" if number else f"%{stem}") not in self._names:
                return name

    @cached_property
    def _names(self) -> set[str]:
        return set(_value_names(self.text))

    def define(self, stem: str, op: str) -> str:
        """Have a new op put before this one, and give the name of its result."""
        name = self.fresh_name(stem)
        self.new_ops.append(f"{name} = {op}")
        return name

    def separator_before(self, op: WrittenOp) -> str:
        """What separates this op from a new one beside it."""
        start = op.start
        while start and self.text[start - 1] in " \t":
            start -= 1
        # An `expected-error @+1` counts lines.
        if self.is_meant_to_fail or self.text[start - 1 : start] not in ("\n", ""):
            return " "
        return self.line_end + self.text[start : op.start]

    @cached_property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def with_comments_kept(self, edits: list[Edit]) -> list[Edit]:
        """A comment that the edits would drop goes after the text that replaces its place."""
        dropped = {edit: comments_in(self.text[edit.start : edit.end]) for edit in edits}
        if not any(dropped.values()):
            return edits
        moved = {comment for edit in edits for comment in comments_in(edit.text)}
        kept = []
        for edit in edits:
            last_line = self.text[edit.start : edit.end].rpartition("\n")[2]
            next_line = self.line_end + last_line[: len(last_line) - len(last_line.lstrip())]
            comments = (f" {each}{next_line}" for each in dropped[edit] if each not in moved)
            kept.append(Edit(edit.start, edit.end, edit.text + "".join(comments)))
        return kept

    def inserted_after(self, op: WrittenOp, text: str) -> Edit:
        separator, rest = self.separator_before(op), _rest_of_line(self.text, op.end)
        end = rest.end() if rest and "\n" in separator else op.end
        return Edit(end, end, separator + text)

    def erased(self, op: WrittenOp) -> Edit:
        """An op that is alone on its line takes the line with it."""
        separator, rest = self.separator_before(op), _rest_of_line(self.text, op.end)
        if rest and not rest[0].strip() and self.text.endswith(separator, 0, op.start):
            return Edit(op.start - len(separator), rest.end(), "")
        return Edit(op.start, op.end + self.text.startswith(" ", op.end), "")
