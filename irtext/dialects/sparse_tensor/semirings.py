"""Ops whose regions say what an operation does with present and absent entries."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import ANY_REGION, ONE_BLOCK, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import i1
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import ANY_TYPE
from irtext.dialects.sparse_tensor.base import YIELD, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use


def _formula_fault(region: Region, inputs: Sequence[Type], output: Type) -> str | None:
    block = region.blocks[0]
    if len(block.arguments) != len(inputs):
        return f"must have exactly {len(inputs)} arguments"
    for number, (found, expected) in enumerate(zip(block.argument_types, inputs, strict=True), 1):
        if found is not expected:
            return f"argument {number} type mismatch"
    if not block.operations or block.operations[-1].name != YIELD:
        return f"must end with {YIELD}"
    return None if block.operations[-1].operand_types == [output] else "yield type mismatch"


def _check_formula(
    op: Operation, name: str, region: Region, inputs: Sequence[Type], output: Type
) -> None:
    """A region that is not empty maps `inputs` to `output`."""
    if region.blocks and (fault := _formula_fault(region, inputs, output)):
        hint = f"it takes ({', '.join(map(str, inputs))}) and yields {output}"
        raise op.error(f"{name} region {fault}", hint=hint, named=False)


def binary_regions_fit(op: Operation) -> None:
    overlap, *sides = op.regions
    output = op.result.type
    _check_formula(op, "overlap", overlap, op.operand_types, output)
    for side, ordinal, region, operand in zip(
        ("left", "right"), ("first", "second"), sides, op.operand_types, strict=True
    ):
        _check_formula(op, side, region, [operand], output)
        if not region.blocks and f"{side}_identity" in op.attributes and operand is not output:
            raise op.error(
                f"{side}=identity requires {ordinal} argument to have the same type as the output",
                named=False,
            )


def _no_identity_hides_a_region(op: Operation) -> bool:
    sides = zip(("left_identity", "right_identity"), op.regions[1:], strict=True)
    return not any(flag in op.attributes and region.blocks for flag, region in sides)


def unary_regions_fit(op: Operation) -> None:
    present, absent = op.regions
    _check_formula(op, "present", present, op.operand_types, op.result.type)
    _check_formula(op, "absent", absent, [], op.result.type)


def absent_value_is_invariant(op: Operation) -> None:
    """It stands for every absent entry at once, so it cannot depend on the loop around it."""
    for block in op.regions[1].blocks[:1]:
        value = block.operations[-1].operands[0]
        source = value.defining_op
        if source is None:
            if value.block is op.parent:
                raise op.error("absent region cannot yield linalg argument", named=False)
        elif source.name != "arith.constant" and value.block in (block, op.parent):
            hint = "yield a constant, or a value from outside the enclosing block"
            message = "absent region cannot yield locally computed value"
            raise op.error(message, hint=hint, named=False)


def reduction_fits(op: Operation) -> None:
    _check_formula(op, "reduce", op.regions[0], [op.result.type] * 2, op.result.type)


def selection_fits(op: Operation) -> None:
    _check_formula(op, "select", op.regions[0], op.operand_types, i1)


def _read_yielded_types(
    reader: Reader, values: list[Use], attributes: dict[str, Attribute]
) -> list[Type]:
    """mlir-opt prints no types for a yield of nothing but attributes, and cannot read that."""
    return [] if attributes and not values and reader.at("}") else reader.types()


def _print_yielded_types(printer: Printer, types: list[Type], *_: object) -> str:
    return printer.joined(types)


dialect.directives["YieldedTypes"] = Directive(_read_yielded_types, _print_yielded_types)

dialect.op(
    "binary",
    operands={"x": ANY_TYPE, "y": ANY_TYPE},
    attributes={"left_identity": FLAG, "right_identity": FLAG},
    results={"output": ANY_TYPE},
    regions={"overlapRegion": ANY_REGION, "leftRegion": ANY_REGION, "rightRegion": ANY_REGION},
    traits=[Trait.PURE],
    format=r"""$x `,` $y `:` attr-dict type($x) `,` type($y) `to` type($output) `\n`
        ` ` `overlap` `=` $overlapRegion `\n`
        ` ` `left` `=` (`identity` $left_identity^):($leftRegion)? `\n`
        ` ` `right` `=` (`identity` $right_identity^):($rightRegion)?""",
    fits_custom_form=_no_identity_hides_a_region,
    implied_results=lambda op: (
        yielded(op) or op.type("y" if "right_identity" in op.attributes else "x")
    ),
    implied_arguments=lambda op, at: (op.operand_types, op.types("x"), op.types("y"))[at],
    checks=[binary_regions_fit],
)
dialect.op(
    "unary",
    operands={"x": ANY_TYPE},
    results={"output": ANY_TYPE},
    regions={"presentRegion": ANY_REGION, "absentRegion": ANY_REGION},
    traits=[Trait.PURE],
    format=r"""$x attr-dict `:` type($x) `to` type($output) `\n`
        ` ` `present` `=` $presentRegion `\n`
        ` ` `absent` `=` $absentRegion""",
    implied_results=lambda op: yielded(op) or op.type("x"),
    implied_arguments=lambda op, at: [] if at else op.operand_types,
    checks=[unary_regions_fit],
    context_checks=[absent_value_is_invariant],
)
dialect.op(
    "reduce",
    operands={"x": ANY_TYPE, "y": ANY_TYPE, "identity": ANY_TYPE},
    results={"output": ANY_TYPE},
    regions={"region": ONE_BLOCK},
    types=[same_type("x", "y", "identity", "output")],
    traits=[Trait.PURE],
    format="$x `,` $y `,` $identity attr-dict `:` type($output) $region",
    implied_arguments=lambda op, _: op.operand_types[:2],
    checks=[reduction_fits],
)
dialect.op(
    "select",
    operands={"x": ANY_TYPE},
    results={"output": ANY_TYPE},
    regions={"region": ONE_BLOCK},
    types=[same_type("x", "output")],
    traits=[Trait.PURE],
    format="$x attr-dict `:` type($x) $region",
    implied_arguments=lambda op, _: op.operand_types,
    checks=[selection_fits],
)
dialect.op(
    "yield",
    operands={"results": variadic(ANY_TYPE)},
    traits=[Trait.PURE, Trait.TERMINATOR],
    parents=[
        f"sparse_tensor.{name}"
        for name in ("binary", "unary", "reduce", "select", "foreach", "iterate", "coiterate")
    ],
    format="$results attr-dict `:` "
    "custom<YieldedTypes>(type($results), ref($results), ref(attr-dict))",
    fits_custom_form=lambda op: bool(op.operands or op.attributes),
)
