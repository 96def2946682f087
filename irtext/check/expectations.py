"""The `expected-error` comments that `--verify-diagnostics` holds diagnostics against."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from irtext.diagnostics import Diagnostic, Source
from irtext.syntax.expectations import Expectation, read_expectations


class Expectations:
    """What the comments of a whole file expect, and which of that has been seen."""

    def __init__(self, source: Source, *, only_expected: bool = False) -> None:
        self._source = source
        self._only_expected = only_expected
        self._by_line = read_expectations(source)
        self._met: set[Expectation] = set()

    def surprises(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Tick off these diagnostics and their notes. Returns an error for each unexpected one."""
        found = [self._tick_off(each) for first in diagnostics for each in (first, *first.notes)]
        return [] if self._only_expected else [each for each in found if each]

    def unmet(self) -> list[Diagnostic]:
        """An error for each expectation that no diagnostic has met."""
        unmet = [each for line in self._by_line.values() for each in line if each not in self._met]
        return [
            self._error(f'expected {each.severity} "{each.text}" was not produced', each.offset)
            for each in sorted(unmet, key=lambda each: each.offset)
        ]

    def _tick_off(self, diagnostic: Diagnostic) -> Diagnostic | None:
        here = diagnostic.file in (None, self._source.name)
        candidates = self._by_line.get(diagnostic.line, []) if here else []
        matching = [each for each in candidates if each.describes(diagnostic.message)]
        for expectation in matching:
            if expectation.severity == diagnostic.severity:
                self._met.add(expectation)
                return None
        if matching:
            wanted = matching[-1]
            return self._error(
                f"'{diagnostic.severity}' diagnostic emitted when expecting a '{wanted.severity}'",
                wanted.offset,
            )
        message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
        return evolve(diagnostic, message=message, severity="error", notes=())

    def _error(self, message: str, offset: int) -> Diagnostic:
        return Diagnostic(message, self._source, offset)
