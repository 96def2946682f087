"""Score `ir.diff` on the chunks of some files.

  same     A chunk equals its renamed form and, where it has one, its generic form.
  mutants  No mutant that mlir-opt prints differently is called equal, and each shows a line.
  edits    After one to five seeded edits, the diff names the edited ops and no others.

The exit status is 1 if too few pass.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import irtext
from diff_trials.edits import Editor
from irtext import ir
from irtext.diagnostics import Source
from irtext.source.chunks import chunks_of
from irtext.syntax.cursor import STRING, SUFFIX_ID
from irtext.syntax.files import read_source
from scoring.cache import Cache
from scoring.corpus import Case, place
from scoring.mutations import make_mutants
from scoring.reference import OptProgram

_Results = Iterator[tuple[str, str | None]]
"""Each place, and the complaint if there is one."""

_FEWEST_OPS = 8


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("trial", choices=["same", "mutants", "edits"])
    add("folders", nargs="+", type=Path)
    add("--count", type=int, metavar="N", help="so many trials (default: one for each chunk)")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")
    add("--min-passed", type=float, default=100, metavar="PERCENT", help="(default: 100)")
    return parser.parse_args()


def _read(text: str) -> ir.Operation:
    return irtext.parse(text, allow_unknown=True, verify=False)


def _readable(chunks: list[Source]) -> Iterator[tuple[Source, ir.Operation]]:
    for chunk in chunks:
        try:
            yield chunk, _read(chunk.text)
        except irtext.Error:
            continue


def renamed(text: str) -> str:
    """With other names for its values, blocks and aliases."""
    aliases = set(re.findall(rf"^\s*([#!]{SUFFIX_ID})\s*=", text, re.MULTILINE))

    def rename(found: re.Match[str]) -> str:
        name = found[0]
        is_name = name[0] in "%^" or (name in aliases and not found[1])
        return f"{name[0]}x{name[1:]}" if is_name else name

    return re.sub(rf"{STRING}|//.*|[%^#!]{SUFFIX_ID}(?:(<)|#[0-9]+)?", rename, text)


def same(chunks: list[Source]) -> _Results:
    for chunk, module in _readable(chunks):
        forms = {"renamed": renamed(chunk.text)}
        with suppress(irtext.Error):
            forms["generic"] = irtext.to_text(module, generic=True)
        for form, text in forms.items():
            found = ir.diff(module, _read(text), as_written=True)
            yield f"{place(chunk)}, {form}", str(found) if found else None


def mutants(chunks: list[Source], count: int, seed: int) -> _Results:
    reference, texts = OptProgram("mlir-opt-22", Cache()), [chunk.text for chunk in chunks]
    answers = zip(
        chunks, reference.answers(texts), reference.answers(texts, generic=True), strict=True
    )
    cases = [Case(chunk, a.text, b.text, a.text) for chunk, a, b in answers if a.accepted]
    # To mlir-opt a framework's attribute is plain text, in which the order of the fields counts.
    cases = [case for case in cases if not re.search(r"#(stablehlo|chlo|sdy)\b", case.generic)]
    made = make_mutants(cases, count, seed)
    before = reference.answers([each.original for each in made], generic=True)
    after = reference.answers([each.text for each in made], generic=True)
    for mutant, old, new in zip(made, before, after, strict=True):
        if old.accepted and new.accepted and old.text != new.text:
            try:
                found = ir.diff(_read(mutant.original), _read(mutant.text), as_written=True)
            except irtext.Error:  # the command says so, and calls nothing equal
                continue
            complaint = None if found.hunks() else "no line is shown" if found else "called equal"
            yield f"{mutant.place}, {mutant.change}", complaint


def edits(chunks: list[Source], count: int, random: Random) -> _Results:
    """If there are too few chunks, it goes through them again."""
    goal = count
    while count:
        for chunk, module in _readable(chunks):
            editor = Editor(module, random)
            if len(editor.originals) >= _FEWEST_OPS:
                editor.make(random.randint(1, 5))
            if editor.edited:
                yield place(chunk), _complaint(module, editor)
                if not (count := count - 1):
                    return
        if count == goal:
            return


def _complaint(module: ir.Operation, editor: Editor) -> str | None:
    found = ir.diff(module, editor.copy)
    assert bool(found) != ir.equivalent(module, editor.copy)
    named = {op for change in found.changes for op in (change.old, change.new) if op}
    expected = {op for op in editor.edited if op.parent}
    expected |= {editor.originals[op] for op in editor.edited if op in editor.originals}
    if named == expected:
        return None
    made = [f"{edit} {op.name}" for op, edit in editor.edited.items()]
    return f"{made} gave {[f'{change.kind} {change.op.name}' for change in found.changes]}"


def main() -> int:
    options, count, failures = parse_arguments(), 0, 0
    random = Random(options.seed)
    files = [it for folder in options.folders for it in sorted(folder.rglob("*ir")) if it.is_file()]
    chunks = [it.source for file in files for it in chunks_of(read_source(file))]
    random.shuffle(chunks)
    wanted = options.count or len(chunks)
    if options.trial == "same":
        results = same(chunks[:wanted])
    elif options.trial == "mutants":
        results = mutants(chunks[:wanted], wanted, options.seed)
    else:
        results = edits(chunks, wanted, random)
    for where, complaint in results:
        count, failures = count + 1, failures + bool(complaint)
        if complaint and failures <= 20:
            print(f"{where}: {complaint[:600]}")
    print(f"{options.trial}: {count - failures} of {count} passed")
    return 0 if count and 100 * (count - failures) >= options.min_passed * count else 1


if __name__ == "__main__":
    sys.exit(main())
