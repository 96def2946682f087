"""`linalg.softmax`."""

from irtext.dialects.common.attributes import I64_ATTR
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.common.types import RANKED_TENSOR, SHAPED
from irtext.dialects.linalg.base import dialect, last_operand_is_the_destination
from irtext.ir.attributes import IntegerAttr
from irtext.ir.constraints import variadic
from irtext.ir.operations import Operation
from irtext.ir.types import RankedType, element_type_of


def output_is_like_the_input(op: Operation) -> None:
    source, output = op.operand_types
    if element_type_of(source) is not element_type_of(output):
        raise op.error("failed to verify that input and output have same element type")
    shape, output_shape = (t.shape if isinstance(t, RankedType) else () for t in (source, output))
    if not sizes_agree(shape, output_shape):
        raise op.error("incompatible output shape")
    if not 0 <= op.attribute("dimension", IntegerAttr).value < len(shape):
        raise op.error("incorrect dimension specified")


dialect.op(
    "softmax",
    operands={"input": SHAPED, "output": SHAPED},
    results={"result": variadic(RANKED_TENSOR)},
    attributes={"dimension": I64_ATTR},
    format="""
        attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
        `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?
    """,
    checks=[output_is_like_the_input, last_operand_is_the_destination],
)
