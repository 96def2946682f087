"""The `expected-error` comments that `--verify-diagnostics` holds diagnostics against."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from attrs import define, evolve

from irtext.diagnostics import Diagnostic, Error, Source

_DIRECTIVE = re.compile(
    r"expected-(?P<severity>error|note|remark|warning)(?P<regex>-re)? *+"
    r"(?:@(?P<place>[+-][0-9]{1,9}|above|below|unknown))? *+\{\{"
)
_POSIX_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:blank:]": r" \t",
    "[:cntrl:]": r"\x00-\x1f\x7f",
    "[:digit:]": "0-9",
    "[:graph:]": "!-~",
    "[:lower:]": "a-z",
    "[:print:]": " -~",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9A-Fa-f",
}


@define
class _Expectation:
    severity: str
    text: str
    pattern: re.Pattern[str] | None
    offset: int
    met: bool = False

    def describes(self, message: str) -> bool:
        return bool(self.pattern.search(message)) if self.pattern else self.text in message


class Expectations:
    """What the comments of a whole file expect, and which of that has been seen."""

    def __init__(self, source: Source, *, only_expected: bool = False) -> None:
        self._source = source
        self._only_expected = only_expected
        self._by_line: defaultdict[int | None, list[_Expectation]] = defaultdict(list)
        self._read_comments()

    def surprises(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Tick off these diagnostics and their notes. Returns an error for each unexpected one."""
        found = [self._tick_off(each) for first in diagnostics for each in (first, *first.notes)]
        return [] if self._only_expected else [each for each in found if each]

    def unmet(self) -> list[Diagnostic]:
        """An error for each expectation that no diagnostic has met."""
        unmet = [each for line in self._by_line.values() for each in line if not each.met]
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
                expectation.met = True
                return None
        if matching:
            wanted = matching[-1]
            return self._error(
                f"'{diagnostic.severity}' diagnostic emitted when expecting a '{wanted.severity}'",
                wanted.offset,
            )
        message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
        return evolve(diagnostic, message=message, severity="error", notes=())

    def _read_comments(self) -> None:
        above = number = self._source.first_line
        awaiting_line: list[_Expectation] = []
        for number, offset, line in _numbered_lines(self._source):
            found = _DIRECTIVE.search(line) if line.endswith("}}") else None
            if not found:
                if awaiting_line:
                    self._by_line[number] += awaiting_line
                above, awaiting_line = number, []
                continue
            text, start = line[found.end() : -2], offset + found.start()
            pattern = self._compile(text, start) if found["regex"] else None
            expectation = _Expectation(found["severity"], text, pattern, start)
            match found["place"]:
                case "below":
                    awaiting_line.append(expectation)
                case "above":
                    self._by_line[above].append(expectation)
                case "unknown":
                    self._by_line[None].append(expectation)
                case distance:
                    self._by_line[number + int(distance or 0)].append(expectation)
        self._by_line[number] += awaiting_line

    def _compile(self, text: str, offset: int) -> re.Pattern[str]:
        """In the `-re` form, only what stands within further `{{ }}` is a regular expression."""
        pattern = ""
        while "{{" in text:
            literal, _, text = text.partition("{{")
            regex, closed, text = text.partition("}}")
            if not closed:
                raise Error([self._error("found start of regex with no end '}}'", offset)])
            for name, members in _POSIX_CLASSES.items():
                regex = regex.replace(name, members)
            pattern += f"{re.escape(literal)}(?:{regex})"
        try:
            return re.compile(pattern + re.escape(text))
        except (re.error, OverflowError) as failure:
            reason = getattr(failure, "msg", failure)
            raise Error([self._error(f"invalid regex: {reason}", offset)]) from None

    def _error(self, message: str, offset: int) -> Diagnostic:
        return Diagnostic(message, self._source, offset)


def _numbered_lines(source: Source) -> Iterator[tuple[int, int, str]]:
    """Each line's number, offset and text without trailing space."""
    offset = 0
    for number, line in enumerate(source.text.split("\n"), source.first_line):
        yield number, offset, line.rstrip()
        offset += len(line) + 1
