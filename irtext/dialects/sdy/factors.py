"""Sharding rules, which say like an einsum how an op's dimensions relate: `([i, j])->([j])`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Self

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import RankedType
from irtext.dialects.sdy.base import Blame, blame, blame_one_of, dialect
from irtext.dialects.sdy.meshes import joined
from irtext.syntax.formats.declaring import declare
from irtext.syntax.reading.values import ValueReader

Factors = tuple[int, ...]
TensorMapping = tuple[Factors, ...]
"""The factors that make up each dimension."""

_LETTERS = "ijklmnopqrstuvwxyz"
_SYMBOL = r"z_[1-9][0-9]{0,17}+|[i-z]"
_symbols = re.compile(_SYMBOL).findall
_are_symbols = re.compile(f"(?:{_SYMBOL})+").fullmatch
_KINDS = ("reduction", "need_replication", "permutation", "blocked_propagation")


def _name(factor: int) -> str:
    return _LETTERS[factor] if factor < len(_LETTERS) else f"z_{factor - len(_LETTERS) + 1}"


def _read_factors(reader: ValueReader) -> Factors:
    """`ijz_1`: any number of names, with nothing between them."""
    start, word = reader.pos, reader.optional_keyword() or ""
    if word and not _are_symbols(word):
        message = f"expecting symbols from 'i' to 'z', then 'z_1', 'z_2'... Received: '{word}'"
        raise reader.error(message, start)
    return tuple(_LETTERS.index(symbol[0]) + int(symbol[2:] or 0) for symbol in _symbols(word))


def _read_factor(reader: ValueReader) -> int:
    start, factors = reader.pos, _read_factors(reader)
    if len(factors) != 1:
        raise reader.error("expecting single factor symbol", start)
    return factors[0]


def _read_mappings(reader: ValueReader) -> tuple[TensorMapping, ...]:
    def mapping() -> TensorMapping:
        return tuple(reader.delimited("[]", lambda: _read_factors(reader)))

    return tuple(reader.delimited("()", mapping))


def _read_sizes(reader: ValueReader) -> tuple[int, ...]:
    sizes: list[int] = []

    def add_size() -> None:
        start = reader.pos
        if _read_factor(reader) != len(sizes):
            message = "expecting factor indices to be ordered like an iota"
            raise reader.error(message, start, hint=f"'{_name(len(sizes))}' comes next")
        reader.expect("=")
        sizes.append(reader.integer())

    if reader.at("{"):
        reader.delimited("{}", add_size)
    return tuple(sizes)


def _spell_mappings(mappings: Sequence[TensorMapping]) -> str:
    return joined(
        f"[{joined(''.join(map(_name, factors)) for factors in mapping)}]" for mapping in mappings
    )


@declare(dialect, "op_sharding_rule")
class ShardingRule(DialectAttribute):
    """`#sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=8, k=2} reduction={k}>`."""

    operands: tuple[TensorMapping, ...]
    results: tuple[TensorMapping, ...]
    factor_sizes: tuple[int, ...] = ()
    reduction: Factors = ()
    need_replication: Factors = ()
    permutation: Factors = ()
    blocked_propagation: Factors = ()
    is_custom: bool = False

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        def factors_of(kind: str) -> Factors:
            if not reader.accept_keyword(kind):
                return ()
            reader.expect("=")
            return tuple(reader.delimited("{}", lambda: _read_factor(reader)))

        reader.expect("<")
        operands = _read_mappings(reader)
        reader.expect("->")
        results, sizes = _read_mappings(reader), _read_sizes(reader)
        kinds = {kind: factors_of(kind) for kind in _KINDS}
        if is_custom := reader.accept(","):
            reader.expect_keyword("custom")
        reader.expect(">")
        return cls(operands, results, sizes, is_custom=is_custom, **kinds)

    def spell_parameters(self, speller: Speller) -> str:
        parts = [f"({_spell_mappings(self.operands)})->({_spell_mappings(self.results)})"]
        if self.factor_sizes:
            sizes = (f"{_name(factor)}={size}" for factor, size in enumerate(self.factor_sizes))
            parts.append(f"{{{joined(sizes)}}}")
        for kind in _KINDS:
            if factors := getattr(self, kind):
                parts.append(f"{kind}={{{joined(map(_name, factors))}}}")
        return f"<{' '.join(parts)}{', custom' * self.is_custom}>"


def check_rule(op: Operation, rule: ShardingRule) -> None:
    in_operands = _check_mappings(op, "operand", op.operand_types, rule.operands, rule)
    in_results = _check_mappings(op, "result", op.result_types, rule.results, rule)
    for factor, size in enumerate(rule.factor_sizes):
        if factor not in in_operands and factor not in in_results:
            raise op.error(
                f"has factor {_name(factor)}={size} that isn't used in operand and result mappings"
            )
    for factors in (getattr(rule, kind) for kind in _KINDS):
        if list(factors) != sorted(set(factors)):
            fault = "unique" if list(factors) == sorted(factors) else "sorted"
            raise op.error(f"indices of special factors must be {fault}")
        if factors and factors[-1] >= len(rule.factor_sizes):
            raise op.error(f"index must be less than {len(rule.factor_sizes)}, got: {factors[-1]}")
    special = rule.reduction + rule.need_replication + rule.permutation
    if len(set(special)) != len(special):
        raise op.error(
            "a factor can only be in one of the reduction, need replication, or permutation "
            "factor sets"
        )
    if not in_results.isdisjoint(rule.reduction):
        raise op.error("reduction factor cannot be in result mappings")


def _check_mappings(
    op: Operation,
    noun: str,
    types: Sequence[Type],
    mappings: Sequence[TensorMapping],
    rule: ShardingRule,
) -> set[int]:
    """Gives the factors that they use."""
    if len(types) != len(mappings):
        counts = f"{len(types)} != {len(mappings)}"
        raise op.error(f"number of {noun}s and mappings must match: {counts}")
    if not mappings:
        hint = "only an op with operands and results can have a sharding rule"
        raise op.error(f"number of {noun}s mappings cannot be 0", hint=hint)
    for position, (type_, mapping) in enumerate(zip(types, mappings, strict=True)):
        error = blame_one_of(blame(op, noun), position, len(types))
        _check_mapping(type_, mapping, rule.factor_sizes, error)
    return {factor for mapping in mappings for factors in mapping for factor in factors}


def _check_mapping(type_: Type, mapping: TensorMapping, sizes: Sequence[int], error: Blame) -> None:
    if not isinstance(type_, RankedType) or not type_.has_static_shape:
        raise error(f"expected a ranked tensor with a static shape. type: '{type_}'")
    if len(mapping) != type_.rank:
        raise error(f"mapping rank must match: {len(mapping)} != {type_.rank}")
    seen: set[int] = set()
    for factors in mapping:
        if not factors:
            raise error("dim mapping must have at least one factor")
        for factor in factors:
            if factor >= len(sizes):
                raise error(
                    "expecting factor indices to be within 0<=...<num_factors; "
                    f"received: {factor}, num_factors: {len(sizes)}"
                )
            if factor in seen:
                raise error("cannot reuse factors for the same tensor value")
            if sizes[factor] == 1 and len(factors) > 1:
                raise error(
                    "dim mapping can't have a factor of size 1 if there are multiple factors"
                )
            seen.add(factor)
