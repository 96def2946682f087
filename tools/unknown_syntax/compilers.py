"""Has Triton and IREE read what irtext prints for their dumps, also after edits."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import irtext
from irtext import ir
from irtext.core.tree.symbols import symbol_name
from irtext.programs import run_program
from unknown_syntax.outlines import outline, written_ops

_Flow = list[tuple[str, frozenset[int]]]
"""The ops in post-order, each with the positions of those whose results it takes."""

_EDITS_PER_TRIAL = 5
_OWNS_ITS_PARENTS_OPERANDS = "ttg.warp_specialize"


def _flow_of(ops: list[ir.Operation]) -> _Flow:
    return [(each.name, each.definers) for each in outline(ops)]


def _as_compiler_reads(text: str, suffix: str, python: Path) -> _Flow:
    with TemporaryDirectory() as folder:
        file = Path(folder, f"printed{suffix}")
        file.write_text(text)
        if suffix != ".mlir":
            script = Path(__file__).with_name("triton_ops.py")
            ops = json.loads(run_program([str(python), "-P", str(script), str(file)]).stdout)
            return [(name, frozenset(definers)) for name, definers in ops]
        command = [str(python.with_name("iree-opt")), "--mlir-print-op-generic", str(file)]
        module = irtext.parse(
            run_program(command).stdout.decode(), allow_unknown=True, verify=False
        )
        return _flow_of(list(module.walk(post_order=True)))


def _difference(ours: _Flow, theirs: _Flow) -> str | None:
    """The compiler also has the ops that the text only implies."""
    rest = iter(enumerate(theirs))
    places = [next((at for at, it in rest if it[0] == name), None) for name, _ in ours]
    for (name, definers), place in zip(ours, places, strict=True):
        if place is None:
            return f"the compiler lacks a '{name}'"
        is_alike = {places[each] for each in definers} == theirs[place][1]
        if not is_alike and name != _OWNS_ITS_PARENTS_OPERANDS:
            return f"a '{name}' has other operands"
    return None


def edit(module: ir.Operation, random: Random) -> None:
    """Make one change that any compiler allows."""
    rewriter, ops = ir.Rewriter(module), written_ops(module)[1:]
    match random.choice(["copy", "copy", "replace", "move", "rename"]):
        case "copy" | "replace" as kind:
            op = random.choice([each for each in ops if each.results and not each.successors])
            copy = op.insert_after(op.clone())
            for old, new in zip(op.results, copy.results, strict=True):
                old.replace_uses_with(new)
            if kind == "replace":
                op.erase()
        case "move" if constants := [each for each in ops if ".const" in each.name]:
            op = random.choice(constants)
            rewriter.move(op, before=op.parent.operations[0] if op.parent else op)
        case "rename":
            symbol = random.choice([each for each in ops if symbol_name(each)])
            with suppress(irtext.Error):  # an opaque attribute may name it
                rewriter.rename(symbol, f"renamed{random.randrange(10**6)}")


def complaint_of_compiler(file: Path, python: Path, random: Random | None) -> str | None:
    """With `random`, the tree is edited first, and printed in either way."""
    module = irtext.parse_file(file, allow_unknown=True)
    for _ in range(_EDITS_PER_TRIAL if random else 0):
        assert random
        edit(module, random)
    written = set(written_ops(module))
    ours = _flow_of([op for op in module.walk(post_order=True) if op in written])
    for as_written in (False, True) if random else (False,):
        text = irtext.to_text(module, as_written=as_written)
        if wrong := _difference(ours, _as_compiler_reads(text, file.suffix, python)):
            return f"as_written={as_written}: {wrong}"
    return None
