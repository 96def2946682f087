"""Tokens, the transfers that they order, and ops that run asynchronously."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import Check, Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.nodes import Type
from irtext.dialects.common.attributes import ARRAY_ATTR
from irtext.dialects.common.regions import ends_with
from irtext.dialects.common.rules import quote_types
from irtext.dialects.stablehlo.attributes import (
    CONFIG,
    FALSE_IF_ABSENT,
    I64_ELEMENTS,
    ChannelHandleAttr,
)
from irtext.dialects.stablehlo.base import RETURN, dialect, read_shared_type
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.parts import arguments_of, number, returned_by
from irtext.dialects.stablehlo.shapes import check_count
from irtext.dialects.stablehlo.types import (
    ANY_QUANTIZATION,
    ELEMENT,
    PER_AXIS,
    STATIC,
    TENSOR,
    TOKEN,
    FutureType,
    TokenType,
    tensor_of,
)
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_CHANNEL_TYPES = {"DEVICE_TO_DEVICE": 1, "DEVICE_TO_HOST": 2, "HOST_TO_DEVICE": 3}
_SENT = {"inputs": variadic(ANY_QUANTIZATION), "token": TOKEN}
_RECEIVED = {"results": variadic(tensor_of(ELEMENT, PER_AXIS, kind=STATIC) | TOKEN)}
_OVER_A_CHANNEL = {
    "channel_handle": ChannelHandleAttr.constraint,
    "is_host_transfer": FALSE_IF_ABSENT,
    "source_target_pairs": optional(I64_ELEMENTS),
}


def _read_token_types(reader: Reader, inputs: Sequence[Use]) -> tuple[list[Type], Type]:
    *operands, result = read_shared_type(len(inputs), reader)
    return operands, result


dialect.directives["TokenTypes"] = Directive(
    _read_token_types, lambda printer, inputs, types, result: printer.text(result)
)
dialect.op(
    "create_token",
    results={"output": TOKEN},
    traits=[Trait.PURE],
    format="attr-dict `:` type(results)",
)
dialect.op(
    "after_all",
    operands={"inputs": variadic(TOKEN)},
    results={"result": TOKEN},
    traits=[Trait.PURE],
    format="$inputs attr-dict `:` custom<TokenTypes>(ref($inputs), type($inputs), type($result))",
)


def only_the_last_result_is_a_token(op: Operation) -> None:
    types = op.result_types
    if types[-1:] != [TokenType()] or TokenType() in types[:-1]:
        raise op.error(f"expects any tensors and then one token, but got ({quote_types(types)})")


def each_tensor_has_a_layout(op: Operation) -> None:
    if "layout" not in op.attributes:
        return
    layouts = op.attribute("layout", ArrayAttr).items
    check_count(op, "layout size", len(layouts), len(op.results) - 1, "the number of tensors")
    for each in layouts:
        if not isinstance(each, ArrayAttr) or not all(isinstance(n, IntegerAttr) for n in each):
            raise op.error(f"expects each layout to be an array of integers, but got {each}")


def channel_goes(with_host: str) -> Check:
    def check(op: Operation) -> None:
        is_with_host = bool(number(op, "is_host_transfer"))
        expected = with_host if is_with_host else "DEVICE_TO_DEVICE"
        if op.attribute("channel_handle", ChannelHandleAttr).type != _CHANNEL_TYPES[expected]:
            raise op.error(
                f"channel_type should be {expected} when is_host_transfer is "
                f"{str(is_with_host).lower()}",
                hint=f"that is type = {_CHANNEL_TYPES[expected]}",
            )

    return check


dialect.op(
    "infeed",
    operands={"token": TOKEN},
    results=_RECEIVED,
    attributes={"infeed_config": CONFIG, "layout": optional(ARRAY_ATTR)},
    checks=[only_the_last_result_is_a_token, each_tensor_has_a_layout],
)
dialect.op(
    "outfeed", operands=_SENT, results={"result": TOKEN}, attributes={"outfeed_config": CONFIG}
)
dialect.op(
    "send",
    operands=_SENT,
    results={"result": TOKEN},
    attributes=_OVER_A_CHANNEL,
    checks=[channel_goes("DEVICE_TO_HOST")],
)
dialect.op(
    "recv",
    operands={"token": TOKEN},
    results=_RECEIVED,
    attributes=_OVER_A_CHANNEL,
    checks=[channel_goes("HOST_TO_DEVICE"), only_the_last_result_is_a_token],
)

_ASYNCHRONOUS = """
    all_gather all_reduce all_to_all collective_broadcast collective_permute collective_reduce
    dynamic_slice dynamic_update_slice reduce_scatter slice
"""


def body_is_one_transfer(op: Operation) -> None:
    names = [each.name for each in op.body.operations[:-1]]
    if names not in [[f"{dialect.name}.{name}"] for name in _ASYNCHRONOUS.split()]:
        raise op.error("region must contain one collective or slice operation and a return")
    if (found := arguments_of(op.regions[0])) != op.operand_types:
        raise op.error(f"region must take the operands' types, but takes ({quote_types(found)})")
    returned = returned_by(op.regions[0])
    if len(returned) != 1 or not TENSOR.allows(returned[0]):
        raise op.error(f"region must return exactly one tensor, but got ({quote_types(returned)})")
    check_results(op, [FutureType(tuple(returned))])


dialect.op(
    "async_start",
    operands={"operands": variadic(TENSOR)},
    results={"result": FutureType.constraint},
    regions={"body": ONE_BLOCK},
    traits=[Trait.ISOLATED_FROM_ABOVE],
    region_checks=[ends_with(RETURN), body_is_one_transfer],
)
dialect.op(
    "async_done",
    operands={"operand": FutureType.constraint},
    results={"result": TENSOR},
    implied_results=Inferred(lambda op: op.type("operand", FutureType).types),
)
