"""Meshes, constants, and the ops that pass a value on and say something about its sharding."""

from __future__ import annotations

from collections import Counter

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.rule_cache import findings
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.types import RankedType, TensorType, i32
from irtext.dialects.common.attributes import I64_ATTR, SYMBOL_NAME, attribute_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.types import ANY_TYPE, RANKED_TENSOR, such_that
from irtext.dialects.sdy.base import SHARDS_RESULTS, dialect
from irtext.dialects.sdy.meshes import Mesh
from irtext.dialects.sdy.sharding_checks import check_sharding
from irtext.dialects.sdy.shardings import Sharding

_DIRECTION = Enumeration("sdy", "propagation_direction", ["NONE", "FORWARD", "BACKWARD", "BOTH"])
_STATIC = such_that("static-shaped", RankedType, lambda found: found.has_static_shape)
_STATIC_TENSOR = such_that("statically shaped tensor", TensorType, _STATIC.allows)


def _sharding_suits_the_result(op: Operation, _: SymbolTables) -> None:
    if "sharding" in op.attributes:
        check_sharding(op, op.attribute("sharding", Sharding), op.result.type, op.error)


def _blocks_some_direction(op: Operation) -> None:
    if op.attribute("allowed_direction", IntegerAttr).value == _DIRECTION.numbers["BOTH"]:
        hint = "a barrier that blocks neither direction does nothing"
        raise op.error("cannot specify `BOTH` as the direction", hint=hint)


def _is_the_only_user(op: Operation, _: SymbolTables) -> None:
    (value,) = op.operands
    scope, counts = op.scope, findings(Counter)
    if scope not in counts:
        counts[scope] = Counter(operand for each in scope.walk() for operand in each.operands)
    if counts[scope][value] != 1:
        raise op.error(f"expected input of {op.name} to have a single user")


def _input_has_no_sharding_of_its_own(op: Operation) -> None:
    maker = op.operands[0].defining_op
    if maker and maker.dialect == dialect.name and not maker.regions:
        raise op.error(
            f"expected input of {op.name} to not be defined by an SdyDialect op "
            "(other than an sdy.named_computation)."
        ).with_note(f"sdy op defining the input of the {op.name}", *maker.place)


def _operand_crosses_a_call(op: Operation) -> None:
    (value,) = op.operands
    owner = value.block.parent_op if value.block else None
    if value.defining_op:
        if value.defining_op.name != "func.call":
            raise op.error(f"expected operand of {op.name} to be a result of call op.")
    elif owner and not may_implement(owner, FUNCTION_LIKE):
        raise op.error(f"expected operand of {op.name} to be a block argument of a func op.")


dialect.op(
    "mesh",
    attributes={"sym_name": SYMBOL_NAME, "mesh": Mesh.constraint},
    traits=[Trait.SYMBOL],
    parents=["builtin.module"],
    format="$sym_name `=` $mesh attr-dict",
)
dialect.op(
    "constant",
    attributes={"value": attribute_of("constant vector/tensor attribute", ElementsAttr)},
    results={"output": _STATIC_TENSOR},
    types=[derived_type("output", "value", by=lambda value: value.type)],
    traits=[Trait.PURE],
    format="attr-dict $value",
)
for _name, _traits in (("sharding_constraint", []), ("reshard", [Trait.PURE])):
    dialect.op(
        _name,
        operands={"input": ANY_TYPE},
        attributes={"sharding": Sharding.constraint},
        results={"result": ANY_TYPE},
        types=[same_type("input", "result")],
        traits=[*_traits, SHARDS_RESULTS("sharding")],
        format="$input $sharding attr-dict `:` type($result)",
        symbol_checks=[_sharding_suits_the_result],
    )
dialect.op(
    "sharding_group",
    operands={"input": RANKED_TENSOR},
    attributes={"group_id": I64_ATTR},
    format="$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)",
)
dialect.op(
    "propagation_barrier",
    operands={"input": RANKED_TENSOR},
    attributes={"allowed_direction": _DIRECTION.stored_as(i32)},
    results={"result": RANKED_TENSOR},
    types=[same_type("input", "result")],
    traits=[Trait.PURE],
    format="$input `allowed_direction` `` `=` `` $allowed_direction attr-dict `:` type($input)",
    checks=[_blocks_some_direction],
)
dialect.op(
    "data_flow_edge",
    operands={"input": _STATIC},
    attributes={"sharding": optional(Sharding.constraint)},
    results={"result": _STATIC},
    types=[same_type("input", "result")],
    traits=[SHARDS_RESULTS("sharding")],
    format="$input (`sharding` `` `=` `` $sharding^)? attr-dict `:` type($result)",
    context_checks=[_input_has_no_sharding_of_its_own],
    symbol_checks=[_is_the_only_user, _sharding_suits_the_result],
)
dialect.op(
    "func_data_flow_edge",
    operands={"operand": _STATIC},
    results={"result": _STATIC},
    types=[same_type("operand", "result")],
    format="$operand attr-dict `:` type($result)",
    context_checks=[_operand_crosses_a_call],
    symbol_checks=[_is_the_only_user],
)
