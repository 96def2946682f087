"""Branches, loops, tuples and the barrier: the ops that only pass values on."""

from __future__ import annotations

from operator import is_

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType, TupleType, i32
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.regions import ends_with, regions_take_no_arguments
from irtext.dialects.common.rules import quote_types
from irtext.dialects.stablehlo.base import RETURN, SIGNATURE, dialect
from irtext.dialects.stablehlo.bodies import check_predicate
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.parts import arguments_of, number, returned_by
from irtext.dialects.stablehlo.shapes import lists_agree
from irtext.dialects.stablehlo.types import (
    ANY_QUANTIZATION,
    BOOL_TENSOR,
    BUFFER,
    I32_TENSOR,
    TENSOR,
    TOKEN,
    TUPLE,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use

_CARRIED = variadic(ANY_QUANTIZATION | TOKEN | BUFFER)
_MEMBER = ANY_QUANTIZATION | TOKEN | TUPLE | BUFFER

dialect.op(
    "return",
    operands={"results": _CARRIED},
    traits=[Trait.PURE, Trait.TERMINATOR],
    format="$results attr-dict (`:` type($results)^)?",
)


def one_branch_is_chosen(op: Operation) -> None:
    choice = op.operands[0].type
    if isinstance(choice, TensorType) and choice.rank:
        raise op.error(f"operand should be rank 0 tensor but got rank {choice.rank}")
    if not op.regions:
        raise op.error("expect at least one branch")


def branches_give_the_results(op: Operation) -> None:
    branches = [*map(returned_by, op.regions)]
    for position, returned in enumerate(branches):
        if not lists_agree(branches[0], returned):
            raise op.error(
                f"branch 0 and branch {position} have mismatched return types: "
                f"{quote_types(branches[0])} vs {quote_types(returned)}"
            )
    check_results(op, [*map(_least_specific, *branches)])


def _least_specific(first: Type, *others: Type) -> Type:
    shapes = [each.shape for each in (first, *others) if isinstance(each, TensorType)]
    if not isinstance(first, TensorType) or set(others) <= {first}:
        return first
    sizes = [None if None in each else each[0] for each in zip(*shapes, strict=True)]
    return TensorType(sizes, first.element_type)


for _name, _operands, _regions in (
    ("if", {"pred": BOOL_TENSOR}, {"true_branch": ONE_BLOCK, "false_branch": ONE_BLOCK}),
    ("case", {"index": I32_TENSOR}, {"branches": variadic(ONE_BLOCK)}),
):
    dialect.op(
        _name,
        operands=_operands,
        results={"results": variadic(ANY_QUANTIZATION | TOKEN)},
        regions=_regions,
        traits=[Trait.AS_PURE_AS_ITS_BODY],
        implied_results=yielded,
        checks=[one_branch_is_chosen, regions_take_no_arguments],
        region_checks=[ends_with(RETURN), branches_give_the_results],
    )


def _parse_while(reader: Reader, draft: Draft) -> None:
    def read_binding() -> tuple[Use, Use]:
        name = reader.use()
        reader.expect("=")
        return name, reader.use()

    start, bindings, types = reader.pos, reader.delimited("()", read_binding), []
    if bindings:
        reader.expect(":")
        types = reader.types()
    if len(types) != len(bindings):
        raise reader.error(f"{len(bindings)} operands present, but expected {len(types)}", start)
    draft.operands["operand"] = [initial for _, initial in bindings]
    draft.types["operand"] = draft.types["results"] = types
    reader.merge_dictionary(draft, keyword=True)
    arguments = [Argument(name, type_) for (name, _), type_ in zip(bindings, types, strict=True)]
    for keyword, region in (("cond", "cond"), ("do", "body")):
        reader.expect_keyword(keyword)
        draft.regions[region] = [reader.region(arguments)]


def _print_while(printer: Printer, op: Operation) -> str:
    pairs = zip(op.regions[1].blocks[0].arguments, op.operands, strict=True)
    text = f"({', '.join(f'{printer.value(a)} = {printer.value(b)}' for a, b in pairs)})"
    text += f" : {printer.types_of(op.operands)}" if op.operands else ""
    text += printer.dictionary(op, keyword=True)
    cond, body = (printer.region(region, entry_arguments=False) for region in op.regions)
    return f"{text}{printer.newline}cond {cond} do {body}"


def _carries_one_type_each(op: Operation) -> bool:
    """The custom form has one list of types for the operands, the arguments and the results."""
    return all(
        each == op.operand_types for each in (op.result_types, *map(arguments_of, op.regions))
    )


def loop_carries_its_operands(op: Operation) -> None:
    cond, body = op.regions
    for noun, types in (
        ("condition block arguments", arguments_of(cond)),
        ("body block arguments", arguments_of(body)),
        ("body block return types", returned_by(body)),
    ):
        if not lists_agree(op.operand_types, types):
            raise op.error(
                f"expect operands to be compatible with {noun} but got "
                f"{quote_types(op.operand_types)} vs {quote_types(types)}"
            )
    check_predicate(op, cond, "the condition")


dialect.op(
    "while",
    operands={"operand": _CARRIED},
    results={"results": _CARRIED},
    regions={"cond": ONE_BLOCK, "body": ONE_BLOCK},
    implied_results=Inferred(lambda op: op.operand_types),
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    parse=_parse_while,
    print=_print_while,
    fits_custom_form=_carries_one_type_each,
    argument_names=lambda op, block: ["iterArg"] * len(block.arguments),
    synopsis="(%a = %operand, ...) : TYPES cond {...} do {...}",
    implied_arguments=lambda op, _: op.operand_types,
    checks=[loop_carries_its_operands],
    region_checks=[ends_with(RETURN)],
)


def _read_tuple_type(reader: Reader) -> tuple[list[Type], Type]:
    start, found = reader.pos, reader.type()
    if not isinstance(found, TupleType):
        raise reader.error("expected tuple type", start)
    return list(found.types), found


def _member(op: Operation) -> Type:
    members, index = op.type("operand", TupleType).types, number(op, "index")
    if index >= len(members):
        raise op.error(f"index {index} is out of bounds of operand with size {len(members)}")
    return members[index]


dialect.directives["TupleType"] = Directive(
    _read_tuple_type, lambda printer, _, whole: printer.text(whole)
)
dialect.op(
    "tuple",
    operands={"val": variadic(_MEMBER)},
    results={"result": TUPLE},
    implied_results=Inferred(lambda op: TupleType(op.operand_types)),
    traits=[Trait.PURE],
    format="$val attr-dict `:` custom<TupleType>(type($val), type($result))",
)
dialect.op(
    "get_tuple_element",
    operands={"operand": TUPLE},
    results={"result": _MEMBER},
    attributes={"index": integer_of(i32, "whose value is non-negative", lambda at: at >= 0)},
    implied_results=Inferred(_member),
    traits=[Trait.PURE],
    format="$operand `[` $index `]`" + SIGNATURE,
)

dialect.directives["KeptTypes"] = Directive(
    lambda reader: [reader.types()] * 2, lambda printer, types, _: printer.joined(types)
)
dialect.op(
    "optimization_barrier",
    operands={"operand": variadic(TENSOR | TOKEN)},
    results={"result": variadic(TENSOR | TOKEN)},
    implied_results=Inferred(lambda op: op.operand_types, is_),
    traits=[Trait.PURE],
    format="attr-dict ($operand^ `:` custom<KeptTypes>(type($operand), type($result))):(`(` `)`)?",
)
