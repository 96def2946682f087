"""Has the references judge pieces that `irtext extract` takes at random."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from irtext import ir
from irtext.analysis.extract.files import extract_from_file
from irtext.analysis.extract.selection import ByLine, BySource, BySymbol, Selector
from irtext.analysis.extract.structure import count_ops, is_implied
from irtext.analysis.extract.text import read_whatever_is_there
from irtext.core.tree.symbols import symbol_name
from irtext.diagnostics import Error, Source
from scoring.cache import Cache
from scoring.corpus import place, read_chunks
from scoring.jaxlib_reference import Jaxlib
from scoring.reference import OptProgram, Reference, torch_mlir_opt


def _reference_for(text: str, references: Sequence[Reference]) -> Reference:
    mlir_opt, torch, jaxlib = references
    if "sdy." in text:
        return jaxlib
    return torch if re.search(r"\b(stablehlo|chlo)\.|[ !]torch\.", text) else mlir_opt


def _selector(module: ir.Operation, random: Random) -> Selector:
    ops = [op for op in module.walk() if op.parent and not is_implied(op)]
    kind = random.choice(["symbol", "line", "line", "range", "source", "source"])
    if kind == "symbol" and (names := [*filter(None, map(symbol_name, ops))]):
        return BySymbol(random.choice(names))
    places = [it for op in ops if op.stated_location for it in op.stated_location.file_locations()]
    if kind == "source" and places:
        chosen = random.choice(places)
        return BySource(chosen.file, range(chosen.line, chosen.line + 1))
    assert module.source
    line = module.source.line_and_column(random.choice(ops).offset)[0]
    return ByLine(range(line, line + (random.randint(2, 12) if kind == "range" else 1)))


def picks(folders: Sequence[Path], count: int, seed: int) -> Iterator[tuple[str, str | None]]:
    """Each pick and what is wrong with it. The folders take turns."""
    cache, random = Cache(), Random(seed)
    references = OptProgram("mlir-opt-22", cache), torch_mlir_opt(cache), Jaxlib(cache)
    pools, done = [read_chunks([folder]) for folder in folders], 0
    while done < count:
        chunk = random.choice(pools[done % len(pools)])
        reference = _reference_for(chunk.text, references)
        if not reference.answers([chunk.text])[0].accepted:
            continue
        try:
            module = read_whatever_is_there(chunk)
        except Error:
            print(f"{place(chunk)} is left out, since irtext cannot read it")
            continue
        if count_ops(module) < 4:
            continue
        selector, depth = _selector(module, random), random.choice([0, 0, 1, 3])
        done += 1
        yield f"{place(chunk)} {selector} depth {depth}", _fault(chunk, selector, depth, reference)


def _fault(chunk: Source, selector: Selector, depth: int, reference: Reference) -> str | None:
    try:
        text, fault = extract_from_file(chunk, [selector], depth)
    except Error as error:
        return str(error)
    answer = reference.answers([text])[0]
    return f"{fault or answer}\n{text[:3000]}" if fault or not answer.accepted else None
