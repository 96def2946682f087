"""Finds the ops that a user means by a symbol, by lines of the file, or by lines of a source."""

from __future__ import annotations

import re
from difflib import get_close_matches
from functools import cache
from pathlib import PurePosixPath

from attrs import frozen

from irtext.analysis.extract.structure import is_implied
from irtext.analysis.labels import symbol_path, symbols_meant
from irtext.analysis.regions import is_implicit
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.locations import FileLocation, Location
from irtext.diagnostics import Error


class NothingSelected(Error):
    """No op of this module is meant."""


def _spelled(lines: range) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"


@frozen
class BySymbol:
    """`kernel`, or `gpu_module::kernel`. One of the top level hides those further in."""

    name: str

    @property
    def word(self) -> str:
        """What a text must have for this to mean an op of it. Other characters may be escaped."""
        return max(re.split(r"[^\w$.]", symbols_meant(self.name)[-1], flags=re.ASCII), key=len)

    def ops_in(self, module: Operation) -> list[Operation]:
        paths = {op: symbol_path(op) for op in module.walk() if symbol_name(op) is not None}
        names = {self.name, "::".join(symbols_meant(self.name))}
        ends = tuple(f"::{name}" for name in names)
        found = [op for op, path in paths.items() if path in names]
        if found := found or [op for op, path in paths.items() if path.endswith(ends)]:
            return found
        close = get_close_matches(self.name, [symbol_name(op) or "" for op in paths], 1)
        hint = f"did you mean '{close[0]}'?" if close else None
        raise NothingSelected(f"there is no symbol '{self.name}'", hint=hint)


@frozen
class ByLine:
    """The ops whose names stand on these lines."""

    lines: range

    def ops_in(self, module: Operation) -> list[Operation]:
        source = module.source
        if source is None or not source.text:
            raise NothingSelected("the file has no lines of text", hint="use --symbol or --source")
        is_written = not is_implicit(module, source.text)
        ops = (op for op in module.walk() if not is_implied(op) and (op.parent or is_written))
        starts = {op: source.line_and_column(op.offset)[0] for op in ops}
        if found := [op for op, line in starts.items() if line in self.lines]:
            return found
        before = max((line for line in starts.values() if line < self.lines[0]), default=None)
        hint = f"the last op before it starts on line {before}" if before else None
        raise NothingSelected(f"no op starts on {_spelled(self.lines)}", hint=hint)


@frozen
class BySource:
    """The ops whose locations lead to these lines, of a file whose path ends with `file`."""

    file: str
    lines: range

    @property
    def word(self) -> str:
        return "loc("

    def ops_in(self, module: Operation) -> list[Operation]:
        seen: set[FileLocation] = set()

        @cache
        def leads_there(location: Location) -> bool:
            seen.update(places := list(location.file_locations()))
            return any(self._is_on_a_line(it) and self._is_in_the_file(it) for it in places)

        ops = (op for op in module.walk() if not op.has_trait(Trait.SYMBOL_TABLE))
        if found := [op for op in ops if op.stated_location and leads_there(op.stated_location)]:
            return found
        message = f"no op's location leads to {_spelled(self.lines)} of '{self.file}'"
        raise NothingSelected(message, hint=self._hint(seen))

    def _is_on_a_line(self, place: FileLocation) -> bool:
        return place.line <= self.lines[-1] and self.lines[0] <= (place.end or [place.line])[0]

    def _is_in_the_file(self, place: FileLocation) -> bool:
        ours, theirs = (
            PurePosixPath(it.replace("\\", "/")).parts for it in (self.file, place.file)
        )
        shared = min(len(ours), len(theirs))
        return shared > 0 and ours[-shared:] == theirs[-shared:]

    def _hint(self, places: set[FileLocation]) -> str:
        if lines := {each.line for each in places if self._is_in_the_file(each)}:
            nearest = min(lines, key=lambda line: (abs(line - self.lines[0]), line))
            return f"the nearest line that has an op is {nearest}"
        files = sorted({each.file for each in places})
        if not files:
            return "the file has no locations: export it with debug info"
        return f"the locations name {', '.join(files[:3])}{' and more' * (len(files) > 3)}"


Selector = BySymbol | ByLine | BySource
