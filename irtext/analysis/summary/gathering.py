"""Gathers the facts about some modules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from irtext.analysis.functions import Functions, signature
from irtext.analysis.labels import Place, place_of, short_type
from irtext.analysis.summary import facts, tensors
from irtext.analysis.summary.arithmetic import UNKNOWN_OP, Arithmetic, Site
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.nodes import Type
from irtext.sparse.encoding import Encoding
from irtext.sparse.names import common_name


def gather(roots: Sequence[Operation], notes: Sequence[str]) -> facts.Facts:
    ops: list[Operation] = []
    sites: list[Site] = []
    entry_points, function_count = [], 0
    for root in roots:
        with root.context.in_force():
            functions = Functions(root)
            arithmetic = Arithmetic(root, functions)
        ops += functions.ops
        sites += arithmetic.sites
        function_count += len(functions.all)
        for function in functions.entry_points:
            type_, (count, doubt) = signature(function), arithmetic.per_call[function]
            name = symbol_name(function) or ""
            entry_points.append(
                facts.EntryPoint(name, function.name, type_.inputs, type_.results, count, not doubt)
            )
    constants = sorted(tensors.constants_in(ops), key=lambda each: -(each.bytes or 0))
    types = Counter(_types_of_values(ops))
    return facts.Facts(
        _ranked(Counter([op.name for op in ops])),
        function_count,
        entry_points,
        _arithmetic(sites),
        _weights(constants),
        constants,
        _intermediates(ops),
        _element_types(types),
        list(_sparse_types(types)),
        list(notes),
    )


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _arithmetic(sites: list[Site]) -> facts.Arithmetic:
    totals: Counter[Place | None] = Counter()
    runs_at: dict[Place | None, Counter[str]] = {}
    gaps: dict[tuple[str, str, int | None], list[Operation]] = {}
    unknown: Counter[str] = Counter()
    padding = 0
    for op, work, (runs, doubt) in sites:
        if work and work.multiply_adds and runs:
            place = place_of(op)
            totals[place] += work.multiply_adds * runs
            runs_at.setdefault(place, Counter())[op.name] += runs
            padding += work.padding * runs
        if doubt == UNKNOWN_OP:
            unknown[op.name] += 1
        elif doubt:
            gaps.setdefault((op.name, doubt, work.multiply_adds if work else None), []).append(op)
    not_counted = [
        facts.Gap(name, len(ops), reason, each, place_of(ops[0]))
        for (name, reason, each), ops in gaps.items()
    ]
    return facts.Arithmetic(
        totals.total(),
        2 * totals.total(),
        not (gaps or unknown),
        padding,
        [facts.Line(at, count, _ranked(runs_at[at])) for at, count in totals.most_common()],
        sorted(not_counted, key=lambda gap: -(gap.multiply_adds_per_run or 0)),
        _ranked(unknown),
    )


def _weights(constants: list[tensors.Constant]) -> facts.Weights:
    splats = [each for each in constants if each.storage == "splat"]
    others = [each for each in constants if each.storage != "splat"]
    return facts.Weights(
        len(others),
        sum(each.elements or 0 for each in others),
        sum(each.bytes or 0 for each in others),
        sum(each.stored_bytes for each in others),
        sum(each.bytes or 0 for each in others if each.storage == "elided"),
        sum(each.bytes is None for each in constants),
        len(splats),
        sum(each.bytes or 0 for each in splats),
    )


def _types_of_values(ops: list[Operation]) -> Iterator[Type]:
    for op in ops:
        for result in op.results:
            yield result.type
        for region in op.regions:
            for block in region.blocks:
                yield from block.argument_types


def _intermediates(ops: list[Operation]) -> list[facts.Tensors]:
    makers: dict[Type, list[Operation]] = {}
    for op in ops:
        for result in op.results:
            if tensors.is_intermediate(op, result.type):
                makers.setdefault(result.type, []).append(op)
    groups = []
    for type_, each in makers.items():
        first = next((op for op in each if op.operand_list), each[0])  # `tensor.empty` says little
        size = tensors.bytes_of(type_)
        groups.append(facts.Tensors(type_, len(each), size, first.name, place_of(first)))
    return sorted(groups, key=lambda each: -(each.bytes or 0))


def _element_types(types: Counter[Type]) -> dict[str, int]:
    elements: Counter[str] = Counter()
    for type_, count in types.items():
        if element := tensors.element_of(type_):
            elements[short_type(element)] += count
    return _ranked(elements)


def _sparse_types(types: Counter[Type]) -> Iterator[facts.SparseType]:
    for type_, count in types.most_common():
        if (tensor := tensors.sparse_tensor(type_)) and isinstance(tensor.encoding, Encoding):
            name, size = common_name(tensor.encoding)[0], tensors.sparse_bytes(tensor)
            formula = None if size is None else _without_parentheses(str(size))
            yield facts.SparseType(type_, name, tensor.encoding, count, formula)


def _without_parentheses(formula: str) -> str:
    """An expression is printed with a pair around every operator."""
    return formula[1:-1] if formula.startswith("(") else formula
