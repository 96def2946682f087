"""Ops that read, modify and write one element atomically."""

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.effects import may_be_pure
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import may_be_float
from irtext.dialects.common.atomic_kinds import ATOMIC_KIND, ATOMIC_KINDS
from irtext.dialects.common.regions import ends_with
from irtext.dialects.common.relations import element_type, same_type
from irtext.dialects.common.shaped import indexes
from irtext.dialects.common.types import (
    ANY_TYPE,
    FLOAT,
    INDEX,
    MEMREF,
    SIGNLESS_INTEGER,
    containing,
)
from irtext.dialects.memref.base import dialect

NUMBER = SIGNLESS_INTEGER | FLOAT
ELEMENT = {"memref": containing(MEMREF, NUMBER), "indices": variadic(INDEX)}


def kind_suits_the_value(op: Operation) -> None:
    kind = ATOMIC_KINDS[op.attribute("kind", IntegerAttr).value]
    is_for_floats = kind.endswith("f")
    if kind != "assign" and is_for_floats != may_be_float(op.result.type):
        expected = "a floating-point" if is_for_floats else "an integer"
        raise op.error(f"with kind '{kind}' expects {expected} type")


dialect.op(
    "atomic_rmw",
    operands={"value": NUMBER, **ELEMENT},
    results={"result": NUMBER},
    attributes={"kind": ATOMIC_KIND},
    types=[same_type("value", "result"), element_type("value", of="memref")],
    format="$kind $value `,` $memref `[` $indices `]` attr-dict "
    "`:` `(` type($value) `,` type($memref) `)` `->` type($result)",
    checks=[
        indexes("memref", "expects the number of subscripts to be equal to memref rank"),
        kind_suits_the_value,
    ],
)


def body_takes_the_current_value(op: Operation) -> None:
    if len(op.body.arguments) != 1:
        raise op.error("expected single number of entry block arguments")
    if op.body.arguments[0].type is not op.result.type:
        raise op.error("expected block argument of the same type result type")


def body_has_no_side_effects(op: Operation) -> None:
    for nested in op.walk(post_order=True):
        if nested is not op and not may_be_pure(nested):
            raise nested.error(
                "body of 'memref.generic_atomic_rmw' should contain only operations with no side "
                "effects",
                named=False,
            )


dialect.op(
    "generic_atomic_rmw",
    operands=ELEMENT,
    results={"result": NUMBER},
    regions={"atomic_body": ONE_BLOCK},
    types=[element_type("result", of="memref")],
    format="$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict",
    implied_arguments=lambda op, _: op.result_types,
    checks=[body_takes_the_current_value, body_has_no_side_effects],
    region_checks=[ends_with("memref.atomic_yield")],
)


def yields_the_result_type(op: Operation) -> None:
    parent, found = op.parent_op, op.operands[0].type
    if parent and not is_unknown(parent) and found is not parent.result.type:
        raise op.error(
            f"types mismatch between yield op: '{found}' and its parent: '{parent.result.type}'"
        )


dialect.op(
    "atomic_yield",
    operands={"result": ANY_TYPE},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["memref.generic_atomic_rmw"],
    format="$result attr-dict `:` type($result)",
    context_checks=[yields_the_result_type],
)
