"""Try `irtext lsp` on real files. The exit status is 1 if anything is amiss.

typing:     type chunks in pieces, and ask for hover, completion and fixes at random places.
references: compare the definitions and references of values with those of mlir-lsp-server.
"""

from __future__ import annotations

import argparse
import asyncio
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random

from lsprotocol import types

from irtext.diagnostics import Source
from irtext.syntax.files import read_text
from irtext.syntax.tokens import COMMENT, QUOTED
from lsp_client import Editor, editing
from scoring.corpus import place, read_chunks

MLIR_LSP = "mlir-lsp-server-22"

_PIECES = 8
_value_names = re.compile(rf"{COMMENT}|{QUOTED}|(%[\w$.-]+)").finditer


async def type_in_pieces(editor: Editor, text: str, random: Random) -> int:
    """Gives the number of requests. An error reply raises, as do wrong diagnostics at the end."""
    await editor.open("")
    cuts = [0, *sorted(random.choices(range(len(text)), k=_PIECES - 1)), len(text)]
    order = list(range(_PIECES))
    if random.random() < 0.5:  # as one who goes back to fill a gap
        random.shuffle(order)
    for done, piece in enumerate(order):
        at = sum(cuts[each + 1] - cuts[each] for each in order[:done] if each < piece)
        editor.edit(at, at, new := text[cuts[piece] : cuts[piece + 1]])
        for offset in (at + len(new), random.randint(0, len(editor.text))):
            await editor.ask("hover", offset)
            await editor.ask("completion", offset)
        whole = types.Range(editor.position(0), editor.position(len(editor.text)))
        await editor.ask("codeAction", range=whole, context=types.CodeActionContext([]))
        await editor.ask("documentSymbol")
    editor.edit(0, 0, "")
    typed = await editor.diagnostics()
    if typed != await editor.open(text):
        raise AssertionError("the diagnostics differ from those of the text opened whole")
    return _PIECES * 6


async def check_typing(folder: Path, paths: list[Path], count: int, random: Random) -> bool:
    chunks = [chunk for chunk in read_chunks(paths) if 0 < len(chunk.text) < 20_000]
    requests = failures = 0
    async with editing(folder) as editor:
        for chunk in (chosen := random.sample(chunks, min(count, len(chunks)))):
            try:
                requests += await type_in_pieces(editor, chunk.text.replace("\r", ""), random)
            except Exception as failure:
                print(f"{place(chunk)}: {failure!r}")
                failures += 1
    print(f"{len(chosen)} chunks typed, {requests} requests, {failures} failures")
    return bool(chosen) and not failures


async def _places(editor: Editor, offset: int) -> tuple[set[int], set[int]]:
    """Where the definition and the references start."""
    context = types.ReferenceContext(include_declaration=True)
    definition = await editor.ask("definition", offset) or []
    definitions = [definition] if isinstance(definition, types.Location) else definition
    references = await editor.ask("references", offset, context=context) or []
    first, second = ({editor.offset(x.range.start) for x in xs} for xs in (definitions, references))
    return first, second


def _is_repeat(text: str, start: int) -> bool:
    """MLIR reads `[%i, %i + 1]` as a map of one operand, and forgets the second mention."""
    line = text.rfind("\n", 0, start) + 1
    name = next(_value_names(text, start))[1]
    return any(found[1] == name for found in _value_names(text, line, start))


async def check_references(folder: Path, paths: list[Path], count: int, random: Random) -> bool:
    """On files of ASCII that both read in full, since mlir-lsp-server counts bytes."""
    files = sorted(file for path in paths for file in [path, *path.rglob("*")] if file.is_file())
    compared = names = repeats = differences = 0
    async with editing(folder) as ours, editing(folder, [MLIR_LSP, "--log=error"]) as theirs:
        for file in random.sample(files, len(files)):
            text = read_text(file) if file.suffix == ".mlir" else ""
            starts = [found.start() for found in _value_names(text) if found[1]]
            if not 20 < len(starts) < 400 or not text.isascii() or "expected-error" in text:
                continue
            if await ours.open(text) or await theirs.open(text):
                continue
            answers = {start: await _places(theirs, start + 1) for start in starts}
            missed = {at for at in starts if not answers[at][0] and _is_repeat(text, at)}
            repeats += len(missed)
            for start in sorted(answers.keys() - missed):
                definitions, references = await _places(ours, start + 1)
                if (mine := (definitions, references - missed)) != (reference := answers[start]):
                    line, column = Source(text).line_and_column(start)
                    print(f"{file}:{line}:{column}: {mine}, but {MLIR_LSP} has {reference}")
                    differences += 1
            compared, names = compared + 1, names + len(starts)
            if compared == count:
                break
    print(f"{compared} files, {names} names of values, {differences} differences")
    print(f"{repeats} of the names repeat one on their line, and {MLIR_LSP} does not see them")
    return compared == count and not differences


def main(arguments: Sequence[str] | None = None) -> int:
    checks = {"typing": check_typing, "references": check_references}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=checks)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--count", type=int, default=10, help="chunks or files (default: 10)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as folder:
        check = checks[options.check]
        run = check(Path(folder), options.paths, options.count, Random(options.seed))
        return 0 if asyncio.run(run) else 1


if __name__ == "__main__":
    sys.exit(main())
