"""Writes a test's CHECK lines from what its RUN lines print."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from irtext.diagnostics import Diagnostic, Error, Source, counted
from irtext.lit.run_lines import read_run_lines
from irtext.programs import as_notes
from irtext.update_checks.layout import MARK, Layout
from irtext.update_checks.outputs import (
    LitOptions,
    Output,
    complaint_of,
    find_filecheck,
    outputs_of,
)
from irtext.update_checks.patterns import Speller
from irtext.update_checks.placing import Checks, Slot, checks_for

_OVERWRITE_HINT = "--overwrite replaces the hand-written checks"


def update_checks(
    file: Source, options: LitOptions, *, overwrite: bool = False
) -> tuple[str, tuple[Diagnostic, ...]]:
    """The new text, and remarks on it. This runs the RUN lines of the file as it is on disk."""
    if not read_run_lines(file.text).calls:
        raise Error(f"'{file.name}' has no RUN line")
    with TemporaryDirectory(prefix="irtext-") as scratch:
        outputs = outputs_of(file.name, options, Path(scratch))
        if not (outputs := [each for each in outputs if each.is_checked_by(file.name)]):
            return file.text, (_warning(f"no RUN line of '{file.name}' gives it to FileCheck"),)
        text, remarks, is_mixed = write_checks(file, outputs, overwrite=overwrite)
        new_file = Path(scratch, "new", Path(file.name).name)
        new_file.parent.mkdir(exist_ok=True)
        new_file.write_bytes(text.encode(errors="surrogateescape"))
        for output in outputs:
            program = find_filecheck(output, or_any=is_mixed)
            if program and (
                said := complaint_of(program, output, file.name, new_file, options.seconds)
            ):
                message = f"FileCheck would fail on '{file.name}'"
                hint = _OVERWRITE_HINT if is_mixed else None
                raise Error([Diagnostic(message, hint=hint, notes=as_notes(said))])
    return text, remarks


def write_checks(
    file: Source, outputs: Sequence[Output], *, overwrite: bool = False
) -> tuple[str, tuple[Diagnostic, ...], bool]:
    """The new text, remarks on it, and whether it has hand-written checks."""
    prefixes = list(dict.fromkeys(prefix for each in outputs for prefix in each.call.prefixes))
    layout = Layout(file, prefixes, overwrite=overwrite)
    spellers = {it: Speller(it.call, [*prefixes, *layout.run_lines.prefixes]) for it in outputs}
    by_hand = {each: layout.checked_by_hand(each.call.prefixes) for each in outputs}
    checks = {it: checks_for(it, layout, spellers[it], by_hand[it]) for it in outputs}
    users = {it: [each for each in outputs if it in each.call.prefixes] for it in prefixes}
    hand_written = layout.hand_written()
    unused = {*prefixes} - {each.prefix for each in hand_written}
    lines: dict[int, list[str]] = defaultdict(list)
    for slot in sorted({slot for each in checks.values() for slot in each}):
        for prefix, output in _shared_prefixes(slot, checks, users, layout):
            unused.discard(prefix)
            is_exact = spellers[output].is_exact
            lines[slot.place] += (_spelled(prefix, *it, is_exact) for it in checks[output][slot])
    for prefix in filter(unused.__contains__, prefixes):  # FileCheck refuses one without a line
        is_silent = not any(each.text.strip() for each in users[prefix])
        pattern = "{{.}}" if is_silent else "{{this prefix has no checks of its own}}"
        lines[len(layout.text)].append(_spelled(prefix, "NOT", pattern, False))
    remarks = []
    if left := {start for each in by_hand.values() for start in each}:
        message = f"'{file.name}' keeps its hand-written checks in {counted(len(left), 'place')}"
        remarks.append(_warning(f"{message}; {_OVERWRITE_HINT}"))
    return layout.with_lines(lines), tuple(remarks), bool(hand_written)


def _shared_prefixes(
    slot: Slot, checks: dict[Output, Checks], users: dict[str, list[Output]], layout: Layout
) -> Iterator[tuple[str, Output]]:
    """The most widely used prefixes whose RUN lines agree here, with the output of one of them."""
    unchecked = {output for output in checks if slot in checks[output]}
    for prefix in sorted(users, key=lambda prefix: -len(users[prefix])):
        first, *others = users[prefix]
        if unchecked.issuperset(users[prefix]) and all(
            checks[each][slot] == checks[first][slot] for each in others
        ):
            unchecked.difference_update(users[prefix])
            yield prefix, first
    if output := next(filter(unchecked.__contains__, checks), None):
        shared = ", ".join(output.call.prefixes)
        message = f"the RUN lines that share {shared} differ in their output here"
        hint = "give each a prefix of its own too, as in --check-prefixes=CHECK,FAST"
        raise Error([layout.error_at(slot.place, message, hint)])


def _spelled(prefix: str, suffix: str, pattern: str, is_exact: bool) -> str:
    directive = f"{prefix}-{suffix}:" if suffix else f"{prefix}:"
    width = len(f"{prefix}-LABEL:")
    if is_exact:
        return f"{MARK} {directive:>{width}}{pattern}"
    return f"{MARK} {directive:<{width}} {pattern}"


def _warning(message: str) -> Diagnostic:
    return Diagnostic(message, severity="warning")
