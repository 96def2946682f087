"""The attributes that this dialect puts on other ops, and on functions' arguments and results.

Where the dialect passes through, its values are opaque and nothing is judged. So a value of another
dialect is refused only on a framework's declared op, which shows that it does not.
"""

from __future__ import annotations

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.dialect_names import FRAMEWORK_DIALECTS
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.nodes import Attribute, Type, parts
from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import array_of
from irtext.dialects.common.functions import signature_of
from irtext.dialects.sdy.base import blame, dialect
from irtext.dialects.sdy.edges import PropagationEdges, check_edges
from irtext.dialects.sdy.factors import ShardingRule, check_rule
from irtext.dialects.sdy.sharding_checks import check_sharding, check_shardings
from irtext.dialects.sdy.shardings import Sharding, ShardingPerValue

_KINDS: dict[str, type[DialectAttribute]] = {
    "sdy.sharding": ShardingPerValue,
    "sdy.sharding_rule": ShardingRule,
    "sdy.propagation_edges": PropagationEdges,
}
_LISTS_OF_EDGES = ("sdy.result_propagation_edges", "sdy.block_arg_propagation_edges")
_EDGES = array_of("an array of #sdy.propagation_edges", PropagationEdges.constraint)


def _may_be_judged(op: Operation, value: Attribute) -> bool:
    """An op that is in no module yet has no meshes to look at."""
    is_own = isinstance(value, DialectAttribute) and value.dialect == dialect.name
    is_declared = op.definition and op.dialect in FRAMEWORK_DIALECTS and not is_opaque(value)
    return bool(is_own or is_declared) and any(
        outer.name == "builtin.module" for outer in op.ancestors()
    )


def _check_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name in _LISTS_OF_EDGES and _may_be_judged(op, value) and not _EDGES.allows(value):
        raise op.error(f"should have {_EDGES.description} as its '{name}'")
    if name not in _KINDS or not _may_be_judged(op, value):
        return
    if not isinstance(value, _KINDS[name]):
        raise op.error(f"should have a #sdy.{_KINDS[name].mnemonic} attribute as its '{name}'")
    match value:
        case ShardingPerValue():
            check_shardings(op, value, op.result_types, blame(op, "result"))
        case ShardingRule():
            check_rule(op, value)
        case PropagationEdges():
            check_edges(op, value)


def _position_of(op: Operation, value: Attribute, type_: Type, is_result: bool) -> int:
    """Of several slots that are alike, the first is the one whose fault is found."""
    signature = signature_of(op)
    types = signature.results if is_result else signature.inputs
    slots = op.attribute("res_attrs" if is_result else "arg_attrs", ArrayAttr).items
    return next(
        position
        for position, slot in enumerate(slots)
        if types[position] is type_ and value in parts(slot)
    )


def _check_slot_attribute(
    op: Operation, name: str, value: Attribute, type_: Type, is_result: bool
) -> None:
    def error(message: str) -> Error:
        position = _position_of(op, value, type_, is_result)
        return op.error(f"{'result' if is_result else 'arg'} {position} - {message}")

    if name == "sdy.sharding" and _may_be_judged(op, value):
        if not isinstance(value, Sharding):
            raise error(f"should have a #sdy.sharding attribute as its '{name}'")
        check_sharding(op, value, type_, error)


dialect.check_op_attribute = _check_op_attribute
dialect.check_slot_attribute = _check_slot_attribute
