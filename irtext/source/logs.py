"""Finds the dumps in what `--mlir-print-ir-after-all` and its kin print."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from attrs import field, frozen

from irtext.diagnostics import Error, Source, counted
from irtext.syntax.cursor import SPACE, SUFFIX_ID, Cursor
from irtext.syntax.tokens import TokenIndex

_find_headers = re.compile(
    r"// (?:-----//|\*\*\*) (?:(?P<owner>[^\n ]++) internal )?IR Dump (?P<when>Before|After):? "
    r"(?P<rest>[^\n]*+)\n?"
).finditer
_find_scope = re.compile(r" \('([^' ]++)' operation(?:: @(.*))?\)\Z").search
_find_flag = re.compile(r": ([^\s{]*+)(?:\{(.*)\})?\Z| \(([^\s()]*+)\)\Z").search

_ALIAS = rf"[#!]{SUFFIX_ID} *+="
_before_the_op = re.compile(rf"(?:{SPACE}{_ALIAS}[^\n]*+(?:\n[ \t}}\]>][^\n]*+)*+)*+{SPACE}").match
_starts_an_op = re.compile(r'%|(?:"[\w.$]++"\(|(?:module|func|\w++\.[\w.$]++)(?![^\s(]))').match
_as_printed = re.compile(
    r"[^\n]*\{\r?\n(?:[ \t^][^\n]*+\n|\}[^\n]*\{\r?\n|\r?\n)*+\}[^\n]*+\n?"
).match
_rest_of_line = re.compile(r"[^\n]*+\n?").match
_starts_a_line = re.compile(r"\n(?![ \t]++\S)").search
_after_the_op = re.compile(rf"(?:[ \t]*+(?:{_ALIAS}|at )[^\n]*+\n?)*+").match
_section_at = re.compile(r"\s*+\{-#(?:(?s:.*?)(?P<closer>#-\})[^\n]*+\n?)?").match
_find_margin = re.compile(r"\n(?![\s^}])").search
_blank_lines_at = re.compile(r"\r?\n(\r?\n)?").match
_location_aliases_in = re.compile(r"(#loc[0-9]*+)\b( =)?").findall

_find_run_line = re.compile(r"^// *+RUN:", re.MULTILINE).search
_OTHER_OP = r"%\S++ = |\w++\.[\w.]++ (?:@|private |public )|// -----\s*$"
_find_other_op = re.compile(rf"^(?:{_OTHER_OP})", re.MULTILINE).search
_find_other_code = re.compile(rf"^(?:{_OTHER_OP}|{_ALIAS}|module\b)", re.MULTILINE).search

_without_colours = re.compile(r"\x1b\[[0-9;]*m").sub
_find_trouble = re.compile(
    r"^(?:\S.*?(?:\berror: |Assertion .* failed)|error: |LLVM ERROR|PLEASE submit|Stack dump"
    r"|Segmentation fault|UNREACHABLE)",
    re.MULTILINE,
).search
_MOST_LINES_OF_TROUBLE = 40


@frozen
class Header:
    """What the line above a dump says."""

    name: str
    """The pass's name in C++, such as `Canonicalizer`."""
    flag: str = ""
    """Its name in a pipeline, such as `canonicalize`, if the log has that."""
    options: str = ""
    is_after: bool = True
    has_failed: bool = False
    scope: tuple[str, str | None] | None = None
    """The name and the symbol of the op that the pass ran on, if the whole module is printed."""
    is_a_step: bool = False
    """Whether a pass printed it in the middle of its work, as Triton's pipeliner does."""
    line: str = field(default="", eq=False)


@frozen
class Dump:
    """One op with its aliases and resources. `offset` is where that text starts in the log."""

    header: Header
    source: Source
    offset: int
    is_whole_program: bool | None
    """MLIR leaves two blank lines after an op that has no parent, and one after any other."""
    trouble_before: str
    """What else was printed since the last dump, from the first error or sign of a crash on."""


class DumpReader:
    """Takes a log in pieces that end with a line, and keeps only the text since the last header."""

    def __init__(self, pieces: Iterable[str], name: str) -> None:
        self._pieces, self._name = pieces, name
        self.waiting: list[tuple[Header, int]] = []
        """Headers whose op is still to come, with their lines. Other threads print in between."""
        self._held: list[str] = []
        self._offset, self._line = 0, 1
        self._trouble: list[str] = []

    @property
    def trouble(self) -> str:
        """As `Dump.trouble_before`, since the last dump that has been given."""
        return "\n".join(self._trouble).rstrip()

    def __iter__(self) -> Iterator[Dump]:
        for piece in self._pieces:
            start = 0
            for found in _headers_in(piece):
                self._held.append(piece[start : found.start()])
                yield from self._flush()
                self.waiting.append((_header_of(found), self._line))
                self._pass_over(found[0])
                start = found.end()
            self._held.append(piece[start:])
            if not self.waiting:
                yield from self._flush()
        yield from self._flush(is_last=True)

    def _flush(self, *, is_last: bool = False) -> Iterator[Dump]:
        text, start = "".join(self._held), 0
        self._held.clear()
        end_of_log = len(text) if is_last else None
        while self.waiting and (_has_an_op(text, start) or (is_last and not start)):
            end, is_whole = _extent_of_dump(text, start)
            source = Source(text[start:end], self._name, self._line)
            source.is_dump, source.is_cut_off = True, not is_whole
            header, gap = self.waiting.pop()[0], _blank_lines_at(text, end)
            if gap and not gap[1] and gap.end() == end_of_log:
                gap = None  # whoever saved the log may have dropped a line end
            is_whole_program = True if header.scope or header.is_a_step else gap and bool(gap[1])
            yield Dump(header, source, self._offset, is_whole_program, self.trouble)
            start, is_last, self._trouble = end, False, []
            self._pass_over(source.text)
        self._note_trouble(text[start:])
        self._pass_over(text[start:])

    def _note_trouble(self, output: str) -> None:
        """Its start is kept, since a stack dump or a quoted op may be of any length."""
        output = _without_colours("", output)
        if not self._trouble:
            found = _find_trouble(output)
            output = output[found.start() :] if found else ""
        if output:
            room = _MOST_LINES_OF_TROUBLE - len(self._trouble)
            self._trouble += output.removesuffix("\n").split("\n", room)[:room]

    def _pass_over(self, text: str) -> None:
        self._offset += len(text)
        self._line += text.count("\n")


def dumps_in(file: Source) -> list[Dump]:
    """Empty unless the file is a log. A test or a program may have a header as a comment."""
    text = file.text
    first = next(_headers_in(text), None) if " IR Dump " in text else None
    if not first or _find_run_line(text, 0, first.start()):
        return []
    dumps = list(DumpReader([text], file.name))
    end = dumps[0].offset + len(dumps[0].source.text)
    is_a_program = len(dumps) == 1 and (
        _find_other_code(text, 0, first.start()) or _find_other_op(text, end)
    )
    return [] if is_a_program else dumps


def refuse_a_log(file: Source) -> None:
    """One dump with only comments around it is a program like any other."""
    if dumps := dumps_in(file):
        first, cursor = dumps[0], Cursor(file)
        if cursor.pos >= first.offset and len(dumps) == 1:
            cursor.move_to(first.offset + len(first.source.text))
            if cursor.at_end:
                return
        message = f"this is a pass log with {counted(len(dumps), 'dump')}, not one program"
        hint = "read it with `irtext log FILE`; `--split FOLDER` writes a file for each dump"
        raise Error(message, hint=hint).placed(file, file.line_span(first.offset - 1)[0])


def _headers_in(text: str) -> Iterator[re.Match[str]]:
    """Other output may leave its line unfinished, but a comment or a string only quotes one."""
    for found in _find_headers(text):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if "//" not in before and before.count('"') % 2 == 0:
            yield found


def _header_of(found: re.Match[str]) -> Header:
    rest = found["rest"].rstrip().removesuffix(" //----- //")
    if scope := _find_scope(rest):
        rest = rest[: scope.start()]
    rest = rest.removesuffix(" ***")
    flag = _find_flag(rest)
    name = rest[: flag.start()] if flag else rest
    return Header(
        f"{found['owner']}: {name}" if found["owner"] else name.removesuffix(" Failed"),
        flag=(flag[1] or flag[3] or "") if flag else "",
        options=(flag[2] or "").strip() if flag else "",
        is_after=found["when"] == "After",
        has_failed=name.endswith(" Failed"),
        scope=(scope[1], scope[2]) if scope else None,
        is_a_step=bool(found["owner"]),
        line=found[0].rstrip(),
    )


def _has_an_op(text: str, start: int) -> bool:
    return bool(_starts_an_op(text, _end_of(_before_the_op(text, start))))


def _extent_of_dump(text: str, first: int) -> tuple[int, bool]:
    """Where the dump that starts at `first` ends, and whether all of it is there."""
    start = _end_of(_before_the_op(text, first))
    if not _starts_an_op(text, start):
        return start, False
    end = _end_of_op(text, start)
    if end is None:
        return _end_of_cut_off_op(text, start), False
    end = _end_of(_after_the_op(text, end))
    if section := _section_at(text, end):
        return (section.end(), True) if section["closer"] else (len(text), False)
    # Printers leave a blank line after a dump. Without one, some of its locations may be missing.
    return end, bool(_blank_lines_at(text, end)) or _has_all_locations(text[first:end])


def _end_of_op(text: str, start: int) -> int | None:
    """The printer's layout tells at once. Brackets decide for a text that has lost it."""
    printed = _as_printed(text, start)
    if printed and printed[0].count("{") == printed[0].count("}"):
        return printed.end()
    tokens, end = TokenIndex(text), start
    while token := next(tokens.between(end, len(text)), None):
        if _starts_a_line(text, end, token.start() + 1):
            break
        after = tokens.end_of_group(token)
        if after is None and token[1] != "<":
            return printed.end() if printed else None
        end = after or token.end(1)
    return _end_of(_rest_of_line(text, end))


def _end_of_cut_off_op(text: str, start: int) -> int:
    """What a crash prints starts at the margin, where an op has only labels and braces."""
    found = _find_margin(text, start)
    return found.end() if found else len(text)


def _has_all_locations(text: str) -> bool:
    last_line = text[text.rfind("\n", 0, -1) + 1 :]
    if last_line.startswith("#loc") and not (
        (start := last_line.find("(")) > 0 and TokenIndex(last_line).end_of_brackets(start)
    ):
        return False
    mentions = _location_aliases_in(text)
    return {name for name, _ in mentions} == {name for name, equals in mentions if equals}


def _end_of(found: re.Match[str] | None) -> int:
    assert found, "the pattern also matches no text"
    return found.end()
