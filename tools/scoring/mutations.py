"""Small seeded changes that may or may not break a valid case."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from scoring.corpus import Case, place
from scoring.scope import prefixes

_LARGEST_CASE = 30_000
_ATTEMPTS_PER_MUTANT = 100

_SCALARS = ("i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "ui8", "si32")
_LEVEL_FORMATS = (
    *("dense", "batch", "compressed", "loose_compressed", "singleton", "structured[2, 4]"),
    *("compressed(nonunique)", "compressed(nonordered)", "singleton(soa)"),
)
_SCALAR = r"(?:(?<=x)|(?<![\w%@#.]))(?:[su]?i\d+|index|b?f\d+)\b"
_TYPE = rf"\b(?:tensor|memref|vector)<(?:[^<>]|<[^<>]*>)*>|{_SCALAR}"
_SIZE = r"(?<=[<x\[])(?:\d+|\?)(?=\]?x)"
_VALUE = r"%[\w$.]+(?:#\d+)?"
_NUMBER = r"(?<![\w%#^.@])-?\d+(?![\w.])"
_SYMBOL = r'(?<=@)\w+|(?<=sym_name = ")\w+'
_LEVEL_FORMAT = (
    r"(?<= : )(?:dense|batch|(?:loose_)?compressed|singleton|structured\[.*?\])(?:\([a-z, ]*\))?"
    r"(?=[,)])"
)


class Mutant(NamedTuple):
    place: str
    change: str
    original: str
    text: str


class Site(NamedTuple):
    """The line of a text that is to change."""

    lines: list[str]
    row: int
    random: Random

    @property
    def line(self) -> str:
        return self.lines[self.row]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def with_lines(self, *lines: str) -> str:
        return "\n".join([*self.lines[: self.row], *lines, *self.lines[self.row + 1 :]])

    def pick(self, pattern: str, text: str) -> re.Match[str]:
        """One of the pattern's matches. IndexError says that a change does not apply here."""
        return self.random.choice(list(re.finditer(pattern, text)))

    def replace(self, pattern: str, options: Sequence[str]) -> str:
        return self.with_lines(_splice(self.pick(pattern, self.line), self.random.choice(options)))

    def retype(self, pattern: str, options: Sequence[str]) -> str:
        """Change a part of a type, here or everywhere.

        A change in one place mostly trips the check that a value has one type. A change
        everywhere gets past that, to the ops' own verifiers.
        """
        old = self.pick(_TYPE, self.line)
        new = _splice(self.pick(pattern, old[0]), self.random.choice(options))
        if self.random.random() < 0.3:
            return self.with_lines(_splice(old, new))
        return re.sub(rf"(?<![\w%@#.]){re.escape(old[0])}(?!\w)", lambda _: new, self.text)


def _splice(found: re.Match[str], replacement: str) -> str:
    return found.string[: found.start()] + replacement + found.string[found.end() :]


def change_element_type(site: Site) -> str:
    return site.retype(_SCALAR, (*_SCALARS, "complex<f32>"))


def change_size(site: Site) -> str:
    return site.retype(_SIZE, ("?", "0", "1", "2", "3", "4", "7", "16", "100"))


def change_rank(site: Site) -> str:
    return site.retype(r"(?<=[<x])(?:\d+|\?)x", ("", "", "2x2x", "1x4x", "?x?x"))


def swap_operands(site: Site) -> str:
    start = _operands_start(site.line)
    first, second = (site.pick(_VALUE, site.line[start:])[0] for _ in range(2))
    swapped = {first: second, second: first}
    rest = re.sub(_VALUE, lambda name: swapped.get(name[0], name[0]), site.line[start:])
    return site.with_lines(site.line[:start] + rest)


def replace_operand(site: Site) -> str:
    start = _operands_start(site.line)
    nearby = "\n".join(site.lines[max(0, site.row - 15) : site.row + 2])
    rest = _splice(site.pick(_VALUE, site.line[start:]), site.pick(_VALUE, nearby)[0])
    return site.with_lines(site.line[:start] + rest)


def drop_operand(site: Site) -> str:
    """In generic form its type goes too, so that the op's verifier gets to see it."""
    generic = re.fullmatch(r'(.*?"\()(%[^()]*)(\).* : \()(.*?)(\) -> .*)', site.line)
    if not generic:
        return site.replace(rf", {_VALUE}|{_VALUE}, |(?<=[(\[]){_VALUE}(?=[)\]])", [""])
    operands = generic[2].split(", ")
    types = re.split(r", (?![^<]*>)", generic[4])
    index = site.random.randrange(len(operands))
    del operands[index], types[index]
    parts = generic[1], ", ".join(operands), generic[3], ", ".join(types), generic[5]
    return site.with_lines("".join(parts))


def _operands_start(line: str) -> int:
    return line.find(" = ") + 1 if line.lstrip().startswith("%") else 0


def delete_line(site: Site) -> str:
    _require_whole_op(site.line)
    return site.with_lines()


def move_line(site: Site) -> str:
    _require_whole_op(site.line)
    lines = site.with_lines().split("\n")
    lines.insert(max(0, site.row + site.random.choice((-4, -2, -1, 1, 2, 4))), site.line)
    return "\n".join(lines)


def _require_whole_op(line: str) -> None:
    """An unbalanced brace is refused by any parser, and would only flatter the score."""
    if line.count("{") != line.count("}") or line.lstrip().startswith("}"):
        raise IndexError


def change_number(site: Site) -> str:
    old = site.pick(_NUMBER, site.line)
    value = int(old[0][:20])
    new = site.random.choice((value + 1, value - 1, value * 2, 0, 1, -1, 100))
    return site.with_lines(_splice(old, str(new)))


def change_dimension(site: Site) -> str:
    return site.replace(r"\b[ds]\d\b(?!.*\) ?->)", ("d0", "d1", "d2", "0", "d0 + d1"))


def rename_symbol(site: Site) -> str:
    return site.replace(_SYMBOL, ["renamed", site.pick(_SYMBOL, site.text)[0]])


def change_level_format(site: Site) -> str:
    return site.replace(_LEVEL_FORMAT, _LEVEL_FORMATS)


CHANGES: tuple[Callable[[Site], str], ...] = (
    change_element_type,
    change_size,
    change_rank,
    swap_operands,
    replace_operand,
    drop_operand,
    delete_line,
    move_line,
    change_number,
    change_dimension,
    rename_symbol,
    change_level_format,
)


def make_mutants(
    cases: Sequence[Case], count: int, seed: int, focus: Collection[str] = ()
) -> list[Mutant]:
    """`count` different mutants, if the cases allow. Most change a line of a `focus` dialect."""
    random = Random(seed)
    small = [case for case in cases if len(case.generic) <= _LARGEST_CASE] or cases
    mutants: dict[str, Mutant] = {}
    for _ in range(count * _ATTEMPTS_PER_MUTANT):
        if len(mutants) == count:
            break
        case, change = random.choice(small), random.choice(CHANGES)
        original = random.choice((case.custom, case.generic))
        text = _apply(change, original, random, focus)
        if text != original:
            name = change.__name__.replace("_", " ")
            mutants.setdefault(text, Mutant(place(case.chunk), name, original, text))
    return list(mutants.values())


def _apply(change: Callable[[Site], str], text: str, random: Random, focus: Collection[str]) -> str:
    """The text changed on one of a few random lines, or as it was if the change fits none."""
    lines = text.split("\n")
    rows = [row for row, line in enumerate(lines) if line]
    if focus and random.random() < 0.7:
        rows = [row for row in rows if not prefixes(lines[row]).isdisjoint(focus)]
    for row in random.sample(rows, min(len(rows), 8)):
        try:
            return change(Site(lines, row, random))
        except IndexError:
            continue
    return text
