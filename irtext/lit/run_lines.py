"""What a test's RUN lines say, without running them.

lit's own parser is not used here: it is optional, reads only files on disk, and is slow to import.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import field, frozen

from irtext.syntax.files import SPLIT_MARKER

DEFAULT_PREFIXES = ("CHECK",)
DEFAULT_COMMENT_PREFIXES = ("COM", "RUN")
_LONGEST_COMMAND = 100_000

_KEYWORD = r"(RUN|(?:RE)?DEFINE):([^\n]*+)|END\.[ \t\r]*+(?:\n|\Z)"
_QUOTED = r"""'([^']*+)'|"((?:[^"\\]|\\.)*+)"|\\(.)"""
_WORD = rf"(?P<operator>[|&;()]++)|(?:{_QUOTED}|>&|[^\s|&;()])++"
_FILECHECK = r"(?i)(?:.*[/\\])?%?\{?filecheck[-\w.]*\}?"
_SUBSTITUTION_OR_SCRIPT = r"%[^/]*+(?<!-opt)|[A-Z_]++|.*\.(?:py|sh)|(?:ba)?sh|python3?"
_PREFIX = r"[\w-]++"


@frozen
class Call:
    """One program with its arguments, which are unquoted. The suite's substitutions stay."""

    words: tuple[str, ...]
    offset: int = field(eq=False)
    """Where its first `RUN:` is in the test."""

    @property
    def program(self) -> str:
        """Its first word, past `not`, `env` and their options."""
        names = (word for word in self.words if not re.fullmatch(r"not|env|-.*|\w+=.*", word))
        return next(names, "")

    def values_of(self, *options: str) -> Iterator[str]:
        """What `--name=value`, `-name=value` or `--name value` give these options."""
        for word, following in zip(self.words, (*self.words[1:], ""), strict=True):
            name, equals, value = word.partition("=")
            if name.startswith("-") and name.lstrip("-") in options:
                yield value if equals else following

    def has_flag(self, name: str) -> bool:
        return f"-{name}" in self.words or f"--{name}" in self.words

    @property
    def is_filecheck(self) -> bool:
        return any(is_filecheck(word) for word in self.words)

    @property
    def prefixes(self) -> tuple[str, ...]:
        """Those that it checks. A substitution may hide a FileCheck that is given some."""
        named = _listed(self.values_of("check-prefix", "check-prefixes"))
        return named or (DEFAULT_PREFIXES if self.is_filecheck else ())

    @property
    def comment_prefixes(self) -> tuple[str, ...]:
        return _listed(self.values_of("comment-prefixes")) or DEFAULT_COMMENT_PREFIXES


@frozen
class RunLines:
    """The calls of all RUN lines, with continued lines joined and `DEFINE`d names filled in."""

    calls: tuple[Call, ...] = ()

    @cached_property
    def filechecks(self) -> list[Call]:
        return [call for call in self.calls if call.prefixes]

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        """Those that some call checks, or `CHECK` if none is seen to check any."""
        found = _listed(prefix for call in self.calls for prefix in call.prefixes)
        return tuple(each for each in found if re.fullmatch(_PREFIX, each)) or DEFAULT_PREFIXES

    @cached_property
    def comment_prefixes(self) -> tuple[str, ...]:
        """Those that hide the rest of a line from some call."""
        found = _listed(prefix for call in self.filechecks for prefix in call.comment_prefixes)
        return found or DEFAULT_COMMENT_PREFIXES

    @property
    def split_markers(self) -> tuple[str, ...]:
        """Those at which some call cuts its input. Empty if none does."""
        words = (word for call in self.calls for word in call.words)
        flags = (re.fullmatch(r"--?split-input-file(?:=(.*))?", word) for word in words)
        return tuple(dict.fromkeys(flag[1] or SPLIT_MARKER for flag in flags if flag))

    @cached_property
    def may_hide_filecheck(self) -> bool:
        """Whether a substitution, a script or another test may check prefixes that are not seen."""
        named = (prefix for call in self.calls for prefix in call.prefixes)
        if not all(re.fullmatch(_PREFIX, each) for each in named):
            return True
        if not any("%s" in word for call in self.calls for word in call.words):
            return True
        programs = (call.program for call in self.calls if not call.prefixes)
        return any(re.fullmatch(_SUBSTITUTION_OR_SCRIPT, each) for each in programs)

    @property
    def output_markers(self) -> tuple[str, ...]:
        """Those that may stand between the chunks of what the calls print."""
        named = (each for call in self.calls for each in call.values_of("output-split-marker"))
        return (SPLIT_MARKER, *self.split_markers, *filter(None, named))

    @property
    def uses_split_file(self) -> bool:
        """Whether LLVM's `split-file` cuts the test into files, at lines like `//--- a.mlir`."""
        program = r"(?:.*[/\\])?%?split-file(?:-[0-9]+)?"
        return any(re.fullmatch(program, call.program) for call in self.calls)


NO_RUN_LINES = RunLines()


def read_run_lines(text: str) -> RunLines:
    """Lines that lit would refuse, such as one with an open quote, are read as far as they go."""
    if "RUN:" not in text:  # only quicker
        return NO_RUN_LINES
    return RunLines(tuple(call for at, line in _commands(text) for call in calls_in(line, at)))


def is_filecheck(word: str) -> bool:
    """`FileCheck`, `filecheck`, `FileCheck-22` or `%FileCheck`, in any folder."""
    return bool(re.fullmatch(_FILECHECK, word)) and not word.endswith(".mlir")


def calls_in(command: str, offset: int = 0) -> Iterator[Call]:
    words: list[str] = []
    for found in re.finditer(_WORD, f"{command} ;"):
        if not found["operator"]:
            words.append(re.sub(_QUOTED, lambda quoted: quoted[quoted.lastindex or 0], found[0]))
        elif words:
            yield Call(tuple(words), offset)
            words = []


def _commands(text: str) -> Iterator[tuple[int, str]]:
    defined: dict[str, str] = {}
    for keyword, offset, line in _joined_lines(text):
        if keyword != "RUN":
            name, _, value = line.partition("=")
            defined[name.strip()] = value.strip()
            continue
        for name in reversed(defined):  # a definition can use those before it
            if len(line) + line.count(name) * len(defined[name]) < _LONGEST_COMMAND:
                line = line.replace(name, defined[name]) if name else line
        yield offset, line


def _joined_lines(text: str) -> Iterator[tuple[str, int, str]]:
    parts: list[str] = []
    keyword, offset = "", 0
    for found in re.finditer(_KEYWORD, text):
        if not found[1]:
            break
        if not parts:
            keyword, offset = found[1], found.start()
        line = found[2].rstrip()
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield keyword, offset, "".join(parts)
            parts = []
    if parts:
        yield keyword, offset, "".join(parts)


def _listed(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for value in values for each in value.split(",") if each))
