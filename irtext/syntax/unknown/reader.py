"""A reader that keeps an op as text if it cannot read its custom syntax."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from attrs import evolve

from irtext.core.context.registry import find_dialect, find_op, is_bundled, is_framework
from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.values.custom_syntax import Placeholder, Role
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node
from irtext.diagnostics import Error, Source
from irtext.history.later import has_later_syntax
from irtext.syntax.cursor import Token
from irtext.syntax.reading.lines import LineReader, Pattern
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use
from irtext.syntax.reading.undeclared import unknown_custom_op
from irtext.syntax.tokens import token_at
from irtext.syntax.unknown import layout
from irtext.syntax.unknown.scanner import Scanner
from irtext.syntax.unknown.scopes import TolerantScopes
from irtext.syntax.unknown.symbols import define_symbols

_SPARE_RESULTS = 100_000
"""`%r:999999999` takes a few characters. A text may claim this many results beyond its length."""


def _has_parser(name: str) -> bool:
    definition = find_op(name)
    return definition is not None and definition.syntax()[0] is not None


def default_dialect_in(name: str) -> str:
    """That of the short names within an op. Of an unknown op, it is taken to be its own."""
    definition = find_op(name)
    if definition and (definition.default_dialect or _has_parser(name)):
        return definition.default_dialect
    return name.partition(".")[0] if "." in name else ""


def _may_be_unknown(name: str) -> bool:
    """Whether an op may be right in LLVM 22 although irtext has no parser for it."""
    dialect = find_dialect(name.partition(".")[0])
    if dialect is None or dialect.partial or is_framework(dialect):
        return True
    return name in dialect.missing_syntax or (find_op(name) is not None and not is_bundled(dialect))


class TolerantLines(LineReader):
    def is_whole_op(self, pattern: Pattern, result: str | None, end: int) -> bool:
        if bool(result) != bool(pattern.result_types):
            return False
        return layout.surely_follows_an_op(self._reader.text, end) is not None


class TolerantReader(Reader):
    """With `later_syntax`, so is a known op, type or attribute that it cannot read."""

    scopes: TolerantScopes

    def __init__(
        self, source: Source, *, later_syntax: bool, allow_unregistered: bool = True
    ) -> None:
        super().__init__(source, allow_unregistered=allow_unregistered)
        self.later_syntax = later_syntax
        self.scopes = TolerantScopes(self)
        self.fill = TolerantLines(self).fill
        self.layout = layout.Layout(source)
        self.open_braces = [-1]
        """Where each open region starts."""
        self.regions_read: dict[int, tuple[Region, int]] = {}
        """By their starts and with their ends, so that a second try at an op need not read them."""
        self.unreadable_up_to = 0
        self.takes_regions = True
        self.awaits_locations = False
        self._is_in_unknown_op = self._has_unknown_ops = False
        self._has_parser, self._may_be_unknown = cache(_has_parser), cache(_may_be_unknown)
        self._default_dialect_in = cache(default_dialect_in)
        self._results_left = len(self.text) + _SPARE_RESULTS

    # What a subclass that goes on after a fault overrides

    def note_fault(self, error: Error) -> None:
        """For a fault that no syntax can excuse, such as an unclosed bracket."""
        raise error

    def note_unreadable_value(self, error: Error, *, is_sure: bool) -> None:
        if is_sure:
            raise error

    def note_bracket(self, start: int) -> None:
        """An unknown op's text has a bracket here that is no part of a type or an attribute."""

    # Ops

    def _custom(self, word: Token, start: int, result_count: int) -> tuple[Operation, list[Use]]:
        written = word[1]
        name = self.full_name(written)
        is_in_unknown_op = self._is_in_unknown_op
        try:
            if self._has_parser(name):
                if known := self._read_known(word, name, start, result_count):
                    return known
            elif not self.may_keep(name, is_short="." not in written):
                if not (self.later_syntax and "." in written):
                    raise unknown_custom_op(written, name if find_op(name) else None)
                self.note_later_syntax(unknown_custom_op(written), word.start())
            self.pos = word.end()
            scanner = Scanner(self, start, self._granted(result_count, start))
            return self.read_unknown(scanner, name, word.start(), omits_dialect=name != written)
        finally:
            self._is_in_unknown_op = is_in_unknown_op

    def full_name(self, written: str) -> str:
        if "." in written or not self.default_dialect:
            return written
        is_module = written == "module" and self._is_in_unknown_op
        return f"{'builtin' if is_module else self.default_dialect}.{written}"

    def _read_known(
        self, word: Token, name: str, start: int, result_count: int
    ) -> tuple[Operation, list[Use]] | None:
        """None if it has to be kept as text."""
        depth, outer_dialect = self.depth, self.default_dialect
        self.default_dialect = name.partition(".")[0]
        self._is_in_unknown_op = self.scopes.has_failed = False
        try:
            known = super()._custom(word, start, result_count)
            if not self._has_tail(start) or not self._may_be_later(word):
                return known
            fault = self.error(f"unexpected text after '{name}'")
        except Error as error:
            is_settled = self.scopes.has_failed and not self._takes_later_types(word, name)
            has_no_text = layout.surely_follows_an_op(self.text, word.end())
            if is_settled or has_no_text or not self._may_be_later(word):
                raise
            fault = error
        finally:
            self.depth, self.default_dialect = depth, outer_dialect
        self.note_later_syntax(fault, word.start())
        for region, _ in takewhile(
            lambda read: read[1] > start, reversed(self.regions_read.values())
        ):
            for block in region.blocks:  # what the op has implied stands at its name
                block.operations = [op for op in block.operations if op.offset != word.start()]
        return None

    def _may_be_later(self, word: Token) -> bool:
        if word[1] in ("module", "builtin.module"):  # it may be the root, which must be known
            return False
        return self.may_be_later_at(word.start())

    def may_be_later_at(self, start: int) -> bool:
        return self.later_syntax or has_later_syntax(self.text, start)

    def _takes_later_types(self, word: Token, name: str) -> bool:
        """Where LLVM 22 implies an operand's type, a later release may let the text choose it."""
        definition = find_op(name)
        is_flat = definition is not None and not definition.regions
        return is_flat and has_later_syntax(self.text, word.start())

    def _has_tail(self, start: int) -> bool:
        """Whether the op goes on where its parser has stopped, as `gpu.barrier memfence` does."""
        text, position = self.text, self.pos
        if layout.surely_follows_an_op(text, position) or not (found := token_at(text, position)):
            return False
        indentation = layout.indentation_if_first(text, self.previous_end(), position)
        if indentation is not None and indentation <= layout.indentation_of_line(text, start):
            return False
        defines_an_alias = found[1][0] in "#!" and text.startswith("=", found.end())
        if defines_an_alias or found[1] in ("loc", "{-#") or find_op(self.full_name(found[1])):
            return False
        return not self.layout.ends_op(found, layout.VALUE, indentation, start)

    def may_keep(self, name: str, *, is_short: bool) -> bool:
        """For an op without a parser. A word without a dialect is one only within its dialect."""
        if not is_short:
            return self._may_be_unknown(name)
        return self._is_in_unknown_op or (find_op(name) is not None and self._may_be_unknown(name))

    def _granted(self, result_count: int, start: int) -> int:
        if result_count > self._results_left:
            raise self.error(f"{result_count} results are more than irtext allows here", start)
        self._results_left -= result_count
        return result_count

    def read_unknown(
        self, scanner: Scanner, name: str, start: int, *, omits_dialect: bool
    ) -> tuple[Operation, list[Use]]:
        outer = self.default_dialect, self._is_in_unknown_op, self.scopes.unknown_op_start
        self._is_in_unknown_op = not self._has_parser(name)
        self.default_dialect = self._default_dialect_in(name)
        if self._is_in_unknown_op:
            self.scopes.unknown_op_start = start
        self._has_unknown_ops = True
        try:
            scanner.scan(layout.OP_NAME if name else "=")
        finally:
            self.default_dialect, self._is_in_unknown_op, self.scopes.unknown_op_start = outer
        return scanner.operation(name, omits_dialect=omits_dialect)

    # Regions

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        start, count = self.pos, len(self.regions_read)
        if self.later_syntax and layout.opens_dictionary(self.text, start):
            raise self.error("expected a region, not a dictionary")
        self.open_braces.append(start)
        try:
            region = self.read_region(arguments)
        except Error:
            self.scopes.has_failed = self.text.startswith("{", start)
            raise
        finally:
            self.open_braces.pop()
        self.scopes.has_failed = False
        while len(self.regions_read) > count:  # those within it are done with
            self.regions_read.popitem()
        self.regions_read[start] = region, self.pos
        return region

    def read_region(self, arguments: Sequence[Argument]) -> Region:
        return super().region(arguments)

    def _add_argument(self, block: Block, argument: Argument, is_named_ahead: bool = False) -> None:
        super()._add_argument(block, argument, is_named_ahead)
        self.scopes.offsets[block.arguments[-1]] = argument.name.start()

    def is_defined_later(self, name: str) -> bool:
        """Whether a value that has no definition yet will get one that the op at hand can see."""
        return self.layout.is_defined_within(name, self.open_braces)

    # When all is read

    def finish(self, module: Operation) -> None:
        if self._has_unknown_ops:
            define_symbols(module)
        for op in module.walk() if self.awaits_locations else ():
            if op.syntax and any(it.name for it in op.syntax.placeholders(Role.LOCATION)):
                pieces = tuple(self._with_location(each, op) for each in op.syntax.pieces)
                op.stated_properties, op.signature = evolve(op.syntax, pieces=pieces), None

    def _with_location(self, piece: str | Node, op: Operation) -> str | Node:
        if not isinstance(piece, Placeholder) or piece.role is not Role.LOCATION or piece.value:
            return piece
        location = self.aliases.get(piece.name)
        if not isinstance(location, Location):
            self.note_fault(
                self.error(f"'{piece.name}' was never defined as a location", op.offset)
            )
        return Placeholder(Role.LOCATION, value=location)
