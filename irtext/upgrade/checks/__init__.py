"""Upgrades FileCheck's lines, which are patterns for what release 22 prints."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from irtext.diagnostics import Diagnostic, Source
from irtext.lit.check_lines import CheckLine, check_lines_of
from irtext.lit.run_lines import read_run_lines
from irtext.syntax.edits import Edit
from irtext.upgrade.checks.aliases import follow_aliases
from irtext.upgrade.checks.draft import Statement, sections_of
from irtext.upgrade.checks.masks import ANY_VALUE, HOLE, Masks
from irtext.upgrade.checks.names import capture_names, names_may_shift
from irtext.upgrade.checks.ops import upgrade_ops
from irtext.upgrade.checks.output import LitTest, Output, prints_the_input
from irtext.upgrade.checks.words import old_names_in, respell, why_stale

_is_lead = re.compile(r"[ \t]*+//++[ \t]*+").fullmatch
_find_wildcard = re.compile(r"\.[*+](?:\}\}|\]\])(?! =)").search
_new_result = re.compile(r"(%(?!mask\d)[\w$.-]++) = ").match


def upgrade_check_lines(text: str, test: LitTest) -> tuple[list[Diagnostic], list[Edit]]:
    """The remarks on the CHECK lines in one chunk of a test, and the edits to them."""
    by_prefix: dict[str, list[CheckLine]] = defaultdict(list)
    for line in check_lines_of(text, test.run_lines):
        by_prefix[line.prefix].append(line)
    remarks: list[Diagnostic] = []
    edits: list[Edit] = []
    for prefix, lines in by_prefix.items():
        masks, output = Masks(test.captures), test.output_for(prefix)
        statements = _statements_of(text, lines, masks)
        _upgrade(statements, masks, output)
        for section in sections_of(statements):
            shifts = names_may_shift(section, output)
            for statement in section:
                _settle_new_ops(text, statement, masks, output)
            if shifts:
                capture_names(section, masks)
        for statement in statements:
            remarks += _remarks_on(statement)
            edits += _edits_of(text, statement, masks, test)
    return remarks, edits


def stale_run_lines(test: LitTest) -> Iterator[Diagnostic]:
    """An `--implicit-check-not` is a `CHECK-NOT` for the whole file."""
    for call in test.run_lines.filechecks:
        for pattern in call.values_of("implicit-check-not"):
            for fate in old_names_in(Masks(set()).masked(pattern)):
                yield Diagnostic(f"cannot upgrade this RUN line: {fate}", None, call.offset)


def reminders_to_run(file: Source) -> tuple[Diagnostic, ...]:
    """One note if a test checks what a pass prints, since the pass may have changed too."""
    run_lines = read_run_lines(file.text)
    calls = [call for call in run_lines.calls if not call.prefixes]
    for call in calls if run_lines.filechecks else ():
        if not prints_the_input([call]):
            message = (
                "what this command prints may have changed too, so run the test; "
                "irtext update-checks --overwrite writes its CHECK lines anew"
            )
            return (Diagnostic(message, file, call.offset, "note"),)
    return ()


def _statements_of(text: str, lines: list[CheckLine], masks: Masks) -> list[Statement]:
    statements: list[Statement] = []
    continued = None
    for line in lines:
        if line.suffix == "SAME" and continued:
            statement = continued
        else:
            statements.append(statement := Statement())
            continued = continued if line.suffix == "NOT" else statement
        pattern = line.pattern(text)
        statement.lines.append(line)
        statement.has_wildcards |= bool(_find_wildcard(pattern))
        statement.old.append(pattern if line.is_literal else masks.masked(pattern))
        statement.restore()
    return statements


def _upgrade(statements: list[Statement], masks: Masks, output: Output) -> None:
    upgrade_ops([each for each in statements if each.suffix != "NOT"], output)
    for statement in statements:
        respell(statement, output)
        if statement.suffix != "NOT" and _still_matches(statement):
            statement.new, statement.warnings = [*statement.old], []
        statement.stale = statement.stale or why_stale(statement, output)
        if statement.stale:
            statement.restore()
    follow_aliases([each for each in statements if not each.stale], masks, output)


def _still_matches(statement: Statement) -> bool:
    """Whether the old pattern matches the new text, as `func @f` does `func.func @f`."""
    text, position = " ".join(statement.text.split()), 0
    for piece in (each for line in statement.old for each in re.split(HOLE, line)):
        position = text.find(piece := re.sub(r"\s+", " ", piece), position)
        if position < 0:
            return False
        position += len(piece)
    return True


def _settle_new_ops(text: str, statement: Statement, masks: Masks, output: Output) -> None:
    """They get lines of their own, unless a pass may move them. Then any name will do."""
    ops, first = statement.ops_before + statement.ops_after, statement.lines[0]
    results = [found[1] for each in (*ops, statement.text) if (found := _new_result(each))]
    results = [name for name in results if not statement.old[0].startswith(f"{name} = ")]
    has_room = first.suffix in ("", "NEXT", "DAG") and _is_lead(_lead_of(text, first))
    if not ops:
        return
    if first.is_literal:
        statement.stale = "it needs a capture for a new op"
    elif output.is_the_input and has_room and not output.test.counts_lines:
        statement.rename({name: masks.new_capture(name) for name in results})
    elif statement.ops_after or len(results) != len(ops):
        statement.stale = "today's op needs other ops beside it"
    else:
        uses_them = statement.new != statement.old
        statement.ops_before, statement.may_follow_more = [], True
        statement.rename({name: masks.masked(ANY_VALUE) for name in results})
        if uses_them:
            statement.warnings.append("it does not check the new ops that give this op operands")
    if statement.stale:
        statement.restore()


def _remarks_on(statement: Statement) -> Iterator[Diagnostic]:
    start = statement.lines[0].pattern_start
    if statement.stale:
        yield Diagnostic(f"cannot upgrade this CHECK line: {statement.stale}", None, start)
    for warning in statement.warnings:
        yield Diagnostic(f"this CHECK line is now weaker: {warning}", None, start, "warning")


def _edits_of(text: str, statement: Statement, masks: Masks, test: LitTest) -> Iterator[Edit]:
    first, last = statement.lines[0], statement.lines[-1]
    lead = _lead_of(text, first) + text[first.start : first.pattern_start]
    line_end = "\r\n" if text.startswith("\r", _end_of_line(text, first)) else "\n"
    if statement.may_follow_more and first.suffix == "NEXT" and statement.text:
        directive = text[first.start : first.pattern_start]
        yield Edit(first.start, first.pattern_start, directive.replace("-NEXT:", ":     ", 1))
    before = "".join(masks.unmasked(op) + line_end + lead for op in statement.ops_before)
    for line, old, new in zip(statement.lines, statement.old, statement.new, strict=True):
        if old and not new:
            yield _erased(text, line, test)
            continue
        pattern = new if line.is_literal else masks.unmasked(new)
        if before or new != old:
            yield Edit(line.pattern_start, line.pattern_end, before + pattern)
        before = ""
    if statement.ops_after:
        end = _end_of_line(text, last)
        after = (line_end + lead + masks.unmasked(op) for op in statement.ops_after)
        yield Edit(end, end, "".join(after))


def _lead_of(text: str, line: CheckLine) -> str:
    """What stands before the prefix."""
    return text[text.rfind("\n", 0, line.start) + 1 : line.start]


def _end_of_line(text: str, line: CheckLine) -> int:
    return re.compile(r"[ \t]*+").match(text, line.pattern_end).end()  # type: ignore[union-attr]


def _erased(text: str, line: CheckLine, test: LitTest) -> Edit:
    lead, end = _lead_of(text, line), _end_of_line(text, line)
    if not _is_lead(lead) or test.counts_lines:
        return Edit(line.start, end, "")
    return Edit(line.start - len(lead), text.find("\n", end) + 1 or len(text), "")
