"""Loops, branches, calls and globals."""

from __future__ import annotations

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.nodes import Type
from irtext.core.values.types import index
from irtext.dialects.common.functions import signature_of
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    element_of_first_operand,
    numbers,
    ranked,
    results_of_callee,
    same_as,
    type_of_symbol,
    yielded,
)
from irtext.dialects.ml_program import TokenType


def _passed_on(op: Operation) -> list[Type] | None:
    """What the `scf.condition` of an `scf.while` hands on."""
    return yielded(op, skip=1) if op.regions and op.regions[0].blocks else None


def _loaded_in_order(op: Operation) -> Results:
    found = type_of_symbol("global", "type")(op)
    return [found, TokenType()] if isinstance(found, Type) else None


def _identity_access(op: Operation) -> dict[str, object]:
    return {"map": AffineMap.identity(ranked(op, "memref").rank)}


def _bounds_from_operands(op: Operation) -> dict[str, object]:
    counts = {end: len(op.values(f"{end}BoundOperands")) for end in ("lower", "upper")}
    symbol = "affine_map<()[s0] -> (s0)>"
    return {"step": 1} | {f"{end}BoundMap": symbol for end in counts if counts[end] == 1}


RESULTS: dict[str, Rule] = {
    "scf.for": same_as("initArgs"),
    "scf.parallel": same_as("initVals"),
    "scf.forall": same_as("outputs"),
    "scf.while": _passed_on,
    "scf.if scf.index_switch scf.execute_region affine.if affine.parallel": yielded,
    "affine.for": same_as("inits"),
    "affine.load": element_of_first_operand,
    "affine.delinearize_index": lambda op: [index] * len(numbers(op, "static_basis")),
    "func.call": results_of_callee("callee"),
    "func.constant": type_of_symbol("value", "function_type"),
    "ml_program.global_load ml_program.global_load_const": type_of_symbol("global", "type"),
    "ml_program.global_load_graph": _loaded_in_order,
}

ATTRIBUTES = {
    "affine.load affine.store affine.vector_load affine.vector_store": _identity_access,
    "affine.for": _bounds_from_operands,
    "scf.forall": lambda op: {
        "staticLowerBound": [0] * len(numbers(op, "staticUpperBound")),
        "staticStep": [1] * len(numbers(op, "staticUpperBound")),
    },
}

ARGUMENTS: dict[str, Arguments] = {
    "scf.for": lambda op, _: [op.type("lowerBound"), *op.types("initArgs")],
    "scf.parallel": lambda op, _: op.types("step"),
    "scf.reduce": lambda op, at: [op.operands[at].type] * 2,
    "scf.forall": lambda op, _: [*[index] * len(numbers(op, "staticStep")), *op.types("outputs")],
    "scf.while": lambda op, at: op.result_types if at else op.operand_types,
    "affine.for": lambda op, _: [index, *op.types("inits")],
    "affine.parallel": lambda op, _: [index] * len(numbers(op, "steps")),
    "func.func ml_program.func ml_program.subgraph": lambda op, _: signature_of(op).inputs,
}

SYNOPSIS = {
    "scf.for": "[unsigned] %i = %lowerBound to %upperBound step %step "
    "[iter_args(%a = %initArgs, ...) -> (TYPES)] [: TYPE] {...}",
    "scf.if": "%condition [-> (TYPES)] {...} [else {...}]",
    "scf.while": "[(%a = %inits, ...)] : (TYPES) -> TYPES {...} do {...}",
    "scf.execute_region": "[-> (TYPES)] [no_inline] {...}",
    "scf.parallel": "(%i, ...) = (%lowerBound, ...) to (%upperBound, ...) step (%step, ...) "
    "[init (%initVals, ...) -> TYPES] {...}",
    "scf.forall": "(%i, ...) in (UPPER, ...) [shared_outs(%a = %outputs, ...) -> (TYPES)] {...}",
    "affine.for": "%i = [max] BOUND to [min] BOUND [step N] "
    "[iter_args(%a = %inits, ...) -> (TYPES)] {...}",
    "affine.if": "#condition(%dims)[%symbols] [-> TYPES] {...} [else {...}]",
    "affine.parallel": "(%i, ...) = (LOWER, ...) to (UPPER, ...) [step (N, ...)] "
    '[reduce ("KIND", ...) -> (TYPES)] {...}',
    "affine.apply affine.min affine.max": "#map(%dims)[%symbols]",
    "affine.load": "%memref[EXPRESSIONS] : MEMREF",
    "affine.store": "%value, %memref[EXPRESSIONS] : MEMREF",
    "affine.vector_load": "%memref[EXPRESSIONS] : MEMREF, VECTOR",
    "affine.vector_store": "%value, %memref[EXPRESSIONS] : MEMREF, VECTOR",
    "affine.prefetch": "%memref[EXPRESSIONS], read|write, locality<N>, data|instr : MEMREF",
    "affine.dma_start": "%source[EXPRESSIONS], %target[EXPRESSIONS], %tag[EXPRESSIONS], %count "
    "[, %stride, %per_stride] : MEMREF, MEMREF, MEMREF",
    "affine.dma_wait": "%tag[EXPRESSIONS], %count : MEMREF",
    "*.func *.subgraph": "[private] @sym_name(%a: TYPE, ...) [-> TYPES] [attributes {...}] [{...}]",
}
