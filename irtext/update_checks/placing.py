"""Turns one output into patterns, each at the place in the test where it belongs."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from irtext.diagnostics import Source
from irtext.source.chunks import chunks_between
from irtext.update_checks.layout import Function, Layout, Part
from irtext.update_checks.naming import give_new_names, keep_old_names, take_names_of_the_test
from irtext.update_checks.outline import read_leniently
from irtext.update_checks.outputs import Output
from irtext.update_checks.patterns import Speller, Variable
from irtext.update_checks.sections import Cutter, Section, varying_text


class Slot(NamedTuple):
    """Where a group of checks goes. Each group gets its own choice of prefix."""

    place: int
    is_after_aliases: bool


Checks = dict[Slot, list[tuple[str, str]]]
"""The suffix and the pattern of each."""


class _Placed(NamedTuple):
    section: Section
    offset: int
    function: Function | None
    """The test's function of the same name."""


class _Chain(NamedTuple):
    section: Section
    position: int
    before: _Chain | None


def checks_for(
    output: Output, layout: Layout, speller: Speller, by_hand: Collection[int]
) -> Checks:
    """`by_hand` has the start of each function of the test that must get none."""
    placed = list(_placed_sections(output, layout, by_hand))
    _drop_ambiguous_labels([each.section for each in placed])
    groups: dict[int, list[Section]] = defaultdict(list)
    first_choice: set[Variable] = set()
    for section, offset, function in placed:
        groups[layout.place_above(offset)].append(section)
        if function and not function.member.is_container:
            own = function.member.op.operation
            first_choice |= take_names_of_the_test(section, own, function.record)
    old = layout.old_patterns(sorted(groups), output.call.prefixes) if groups else {}
    checks: Checks = defaultdict(list)
    for place, sections in groups.items():
        lines = [line for section in sections for line in section.lines]
        keep_old_names(lines, old[place], speller)
    for place, sections in groups.items():
        variables = [it for section in sections for line in section.lines for it in line.defined]
        give_new_names(sorted(variables, key=lambda each: each not in first_choice), speller)
        is_after_aliases = False
        for section in sections:
            is_after_aliases |= section.member is not None
            for line in section.lines:
                checks[Slot(place, is_after_aliases)] += speller.directives(line)
    return checks


def _placed_sections(output: Output, layout: Layout, by_hand: Collection[int]) -> Iterator[_Placed]:
    file = os.path.abspath(layout.source.name)
    folders = {output.folder, os.path.dirname(file), os.path.dirname(os.path.realpath(file))}
    varying = varying_text(os.path.basename(file), list(folders))
    # A chunk that fails prints nothing, and the line break keeps it in the count.
    chunks = chunks_between(Source(f"\n{output.text}"), layout.run_lines.output_markers)
    pairs = [([chunk], [part]) for chunk, part in zip(chunks, layout.parts, strict=False)]
    for sources, parts in pairs if len(chunks) == len(layout.parts) else [(chunks, layout.parts)]:
        is_mixed = any(it.start in by_hand for part in parts for it in part.functions)
        records = map(read_leniently, sources)
        cutters = (Cutter(each, varying, captures_aliases=not is_mixed) for each in records)
        placed = _place([cutter.sections() for cutter in cutters], parts, len(layout.text))
        if is_mixed:
            placed = [it for it in placed if it.function and _stands_alone(it.function, by_hand)]
            for each in placed:
                each.section.lines[0].follows_the_last = False
        elif any(part.start in by_hand for part in parts):
            continue
        yield from placed


def _stands_alone(function: Function, by_hand: Collection[int]) -> bool:
    return function.start not in by_hand and not function.member.is_container


def _place(chunks: list[list[Section]], parts: Sequence[Part], end: int) -> list[_Placed]:
    """FileCheck reads in order. So what the test lacks, or has elsewhere, joins a neighbour."""
    functions = [function for part in parts for function in part.functions]
    matches = _namesakes([section for sections in chunks for section in sections], functions)
    tops = {function.start: part.top for part in parts for function in part.functions}
    placed: list[_Placed] = []
    offset = parts[0].top if parts else end
    for sections in chunks:
        upcoming = [matches[each].start for each in reversed(sections) if each in matches]
        offset = max(offset, tops[upcoming[-1]]) if upcoming else offset
        for section in sections:
            if upcoming and section.member:
                offset = upcoming.pop() if section in matches else upcoming[-1]
            placed.append(_Placed(section, offset, matches.get(section)))
    return placed


def _namesakes(sections: list[Section], functions: list[Function]) -> dict[Section, Function]:
    """As many pairs as have the same order in both: a longest increasing subsequence."""
    positions = defaultdict(list)
    for position, function in enumerate(functions):
        positions[function.member.symbol].append(position)
    ends: list[_Chain] = []  # for each length, the chain that ends earliest
    for section in sections:
        for position in reversed(positions[section.symbol]):
            length = bisect_left(ends, position, key=lambda chain: chain.position)
            if length == len(ends) or position < ends[length].position:
                before = ends[length - 1] if length else None
                ends[length : length + 1] = [_Chain(section, position, before)]
    matches, chain = {}, ends[-1] if ends else None
    while chain:
        matches[chain.section], chain = functions[chain.position], chain.before
    return matches


def _drop_ambiguous_labels(sections: Sequence[Section]) -> None:
    """FileCheck takes a label's first match after the previous label, so that must be its own."""
    passed: list[str] = []
    for section in sections:
        for line in section.lines:
            if line.has_a_label and any(section.label in text for text in passed):
                line.has_a_label = False
            texts = [piece for piece in line.pieces if isinstance(piece, str)]
            if line.has_a_label:
                passed, texts = [], texts[1:]
            passed += texts
