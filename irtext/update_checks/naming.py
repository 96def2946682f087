"""Names the captures: as the checks had them before, else as the test does, else by their op.

No name is a running number, so one op more renames nothing after it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise

from irtext.core.tree.operations import Operation, Value
from irtext.source.alignment import Word, paired
from irtext.source.recording.record import Record
from irtext.update_checks.patterns import Line, Speller, Variable
from irtext.update_checks.sections import Section

_VARIABLE = re.compile(r"\[\[\$?(\w*+)(:\[[^]]*+\]\+)?\]\]")
_LAYOUT = re.compile(r"\s|\{\{[ *^$]++\}\}")


def take_names_of_the_test(section: Section, function: Operation, record: Record) -> set[Variable]:
    """Make the test's name for each value that came through its variable's wish."""
    assert section.member
    named = set()
    for value, own in _counterparts(section.member.op.operation, function).items():
        name = record.names[own].name[1:] if own in record.names else "0"
        if value in section.values and not name[0].isdigit():
            section.values[value].wish = name
            named.add(section.values[value])
    return named


def _counterparts(after: Operation, before: Operation) -> dict[Value, Value]:
    """Ops that are alike pair up in order if as many are left, and otherwise by their operands."""
    same = dict(_paired_values(after, before))
    new, old = _by_kind(after), _by_kind(before)
    in_order = {
        op: own
        for kind, ops in new.items()
        if len(ops) == len(old.get(kind, ()))
        for op, own in zip(ops, old[kind], strict=True)
    }
    by_operands = {(kind, *op.operands): op for kind, ops in old.items() for op in reversed(ops)}
    for op in list(after.walk())[1:]:
        key = (_kind_of(op), *map(same.get, op.operands))
        if own := in_order.get(op) or by_operands.pop(key, None):
            same.update(_paired_values(op, own))
    return same


def _kind_of(op: Operation) -> object:
    """Constants differ in their attributes or, in unknown syntax, in their text."""
    if op.operands:
        return op.name
    return op.name, op.syntax.compared_parts() if op.syntax else frozenset(op.attributes.items())


def _by_kind(function: Operation) -> dict[object, list[Operation]]:
    ops = defaultdict(list)
    for op in list(function.walk())[1:]:
        ops[_kind_of(op)].append(op)
    return dict(ops)


def _paired_values(after: Operation, before: Operation) -> Iterator[tuple[Value, Value]]:
    lists = [(after.results, before.results)]
    for new, old in zip(after.regions, before.regions, strict=False):
        blocks = None if len(new.blocks) == len(old.blocks) else 1
        pairs = zip(new.blocks[:blocks], old.blocks, strict=False)
        lists += [(ours.arguments, theirs.arguments) for ours, theirs in pairs]
    for ours, theirs in lists:
        yield from zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()


def keep_old_names(lines: Sequence[Line], old_patterns: Sequence[str], speller: Speller) -> None:
    """Give each line the names of the old one that it equals, or else that stood in its place."""
    old_names = [[it[1] for it in _VARIABLE.finditer(each) if it[2]] for each in old_patterns]
    old_keys = [*map(_key, old_patterns)]
    unclaimed: dict[str, dict[int, None]] = defaultdict(dict)
    for index, key in enumerate(old_keys):
        unclaimed[key][index] = None
    in_place = _aligned(["".join(speller.spelled(line)) for line in lines], old_patterns)
    pending = {at: line for at, line in enumerate(lines) if line.defined}
    for accepted in ("equal and in place", "equal", "in place"):
        for at, line in list(pending.items()):
            equals, own = unclaimed[_key("".join(speller.spelled(line)))], in_place.get(at)
            if own not in equals and accepted == "equal and in place":
                continue
            if own not in equals and (equals or accepted == "equal"):
                own = next(iter(equals), None)
            if own is not None and own in unclaimed[old_keys[own]]:
                del pending[at], unclaimed[old_keys[own]][own]
                for variable, name in zip(line.defined, old_names[own], strict=False):
                    _give(variable, [name], speller)


def _key(pattern: str) -> str:
    """The pattern without the names that it defines."""
    return _LAYOUT.sub("", _VARIABLE.sub(lambda it: "[[:]]" if it[2] else it[0], pattern))


def _aligned(new: Sequence[str], old: Sequence[str]) -> dict[int, int]:
    """Lines that differ only in names pair up, and then as many others as lie between those."""
    ours, theirs = (
        [Word(0, 0, _LAYOUT.sub("", _VARIABLE.sub("", each))) for each in patterns]
        for patterns in (new, old)
    )
    pairs = paired(ours, theirs)
    bounds = [(-1, -1), *sorted(pairs.items()), (len(new), len(old))]
    for (a, b), (next_a, next_b) in pairwise(bounds):
        pairs.update(zip(range(a + 1, next_a), range(b + 1, next_b), strict=False))
    return pairs


def give_new_names(variables: Iterable[Variable], speller: Speller) -> None:
    numbers: dict[tuple[int, str], Iterator[int]] = defaultdict(lambda: count(1))
    for variable in variables:
        stem = re.sub(r"[^A-Z0-9]+", "_", variable.wish.upper()).strip("_")
        stem = stem if stem[:1].isalpha() else f"V{stem}"
        stem = stem.lower() if speller.hides_its_line(stem) else stem
        if not variable.name:
            _give(variable, [stem], speller)
        if not variable.name:
            _give(variable, (f"{stem}_{n}" for n in numbers[id(variable.taken), stem]), speller)


def _give(variable: Variable, candidates: Iterable[str], speller: Speller) -> None:
    for name in candidates:
        if name and name not in variable.taken and not speller.is_reserved(name):
            variable.name = name
            variable.taken.add(name)
            return
