"""Reads comments such as `// expected-error @+1 {{text}}`, as `--verify-diagnostics` does."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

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


@frozen(eq=False)
class Expectation:
    severity: str
    text: str
    pattern: re.Pattern[str] | None
    offset: int

    def describes(self, message: str) -> bool:
        return bool(self.pattern.search(message)) if self.pattern else self.text in message


def expects_an_error(source: Source) -> bool:
    """Prose that mentions `expected-error` does not count."""
    lines = _numbered_lines(source) if "expected-error" in source.text else ()
    directives = (_directive_in(line) for _, _, line in lines)
    return any(found and found["severity"] == "error" for found in directives)


def read_expectations(source: Source) -> dict[int | None, list[Expectation]]:
    """By the line that they speak of, which is None for `@unknown`."""
    by_line: defaultdict[int | None, list[Expectation]] = defaultdict(list)
    above = number = source.first_line
    awaiting_line: list[Expectation] = []
    for number, offset, line in _numbered_lines(source):
        found = _directive_in(line)
        if not found:
            if awaiting_line:
                by_line[number] += awaiting_line
            above, awaiting_line = number, []
            continue
        text, start = line[found.end() : -2], offset + found.start()
        pattern = _compile(text, source, start) if found["regex"] else None
        expectation = Expectation(found["severity"], text, pattern, start)
        match found["place"]:
            case "below":
                awaiting_line.append(expectation)
            case "above":
                by_line[above].append(expectation)
            case "unknown":
                by_line[None].append(expectation)
            case distance:
                by_line[number + int(distance or 0)].append(expectation)
    by_line[number] += awaiting_line
    return dict(by_line)


def _directive_in(line: str) -> re.Match[str] | None:
    return _DIRECTIVE.search(line) if line.endswith("}}") else None


def _compile(text: str, source: Source, offset: int) -> re.Pattern[str]:
    """In the `-re` form, only what stands within further `{{ }}` is a regular expression."""
    pattern = ""
    while "{{" in text:
        literal, _, text = text.partition("{{")
        regex, closed, text = text.partition("}}")
        if not closed:
            raise Error([Diagnostic("found start of regex with no end '}}'", source, offset)])
        for name, members in _POSIX_CLASSES.items():
            regex = regex.replace(name, members)
        pattern += f"{re.escape(literal)}(?:{regex})"
    try:
        return re.compile(pattern + re.escape(text))
    except (re.error, OverflowError) as failure:
        reason = getattr(failure, "msg", failure)
        raise Error([Diagnostic(f"invalid regex: {reason}", source, offset)]) from None


def _numbered_lines(source: Source) -> Iterator[tuple[int, int, str]]:
    """Each line's number, offset and text without trailing space."""
    offset = 0
    for number, line in enumerate(source.text.split("\n"), source.first_line):
        yield number, offset, line.rstrip()
        offset += len(line) + 1
