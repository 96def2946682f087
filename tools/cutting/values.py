"""Has JAX run pieces of its exports, and compares their results with the values in the whole."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from random import Random
from typing import Any

import numpy as np

import irtext
from irtext import ir

_PIECES_PER_MODEL = 5
_NOT_ON_ONE_DEVICE_WITH_TWO_MATRICES = ("sharded", "shard_map", "sparse_input")


def _run(module: ir.Operation, arguments: list[Any]) -> list[Any]:
    jax = import_module("jax")
    backend = import_module("jax.extend.backend").get_backend()
    text = irtext.to_text(module, as_written=True)
    program = backend.compile_and_load(text, backend.devices()[:1])
    return [np.asarray(each) for each in program.execute([*map(jax.device_put, arguments)])]


def _main_of(module: ir.Operation) -> ir.Operation:
    main = ir.Rewriter(module).lookup("main")
    assert main
    return main


def _values_in(module: ir.Operation, arguments: list[Any]) -> dict[ir.Value, Any]:
    """What `main` computes on the way. A copy of it returns them all."""
    copies: dict[ir.Value, ir.Value] = {}
    whole, body = module.clone(copies), _main_of(module).body
    values = [*body.arguments, *(result for op in body.operations for result in op.results)]
    for value in values:
        ir.Rewriter(whole).add_result(_main_of(whole), copies[value])
    return dict(zip(values, _run(whole, arguments)[-len(values) :], strict=True))


def _fault(module: ir.Operation, ops: list[ir.Operation], known: dict[ir.Value, Any]) -> str | None:
    """Each op of the piece is found in the whole by its place in the text."""
    piece = ir.extract(ops)
    originals = {(op.offset, op.name): op for op in _main_of(module).walk()}
    body, meanings = _main_of(piece).body, dict[ir.Value, ir.Value]()
    for op in (each for top in body.operations[:-1] for each in top.walk()):
        original = originals[op.offset, op.name]
        if op.parent is body:
            meanings.update(zip(op.results, original.results, strict=True))
        pairs = zip(op.operands, original.operands, strict=False)
        meanings.update((ours, theirs) for ours, theirs in pairs if ours.owner is body)
    results = _run(piece, [known[meanings[each]] for each in body.arguments])
    expected = [known[meanings[each]] for each in body.operations[-1].operands]
    if not results:
        return "the piece has no result"
    for ours, theirs in zip(results, expected, strict=True):
        if not np.allclose(ours.astype(complex), theirs.astype(complex), 1e-4, 1e-5, True):
            return f"a result differs:\n{irtext.to_text(piece)}"
    return None


def computed_values(seed: int) -> Iterator[tuple[str, str | None]]:
    """Each piece, a run of ops in a model's `main`, and what is wrong with it."""
    random, numbers = Random(seed), np.random.default_rng(seed)
    for name, _, text in import_module("models.from_jax").exports():
        if name.startswith(_NOT_ON_ONE_DEVICE_WITH_TWO_MATRICES):
            continue
        module = irtext.parse(text)
        main = _main_of(module)
        known = _values_in(module, [numbers.random((32, 32), "f") for _ in main.body.arguments])
        ops = main.body.operations[:-1]
        for _ in range(_PIECES_PER_MODEL):
            start = random.randrange(len(ops))
            chosen = ops[start : start + random.randint(1, 12)]
            yield f"{name}, {len(chosen)} ops from #{start}", _fault(module, chosen, known)
