"""`linalg.softmax`."""

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Interface
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import ShapedType
from irtext.dialects.common.attributes import I64_ATTR
from irtext.dialects.common.formulas import tensors_among
from irtext.dialects.common.rules import same_elements, sizes_agree
from irtext.dialects.common.shaped import ACCESSES_ITS_MEMREFS, shape_of
from irtext.dialects.common.types import RANKED_TENSOR, SHAPED, or_implementing
from irtext.dialects.linalg.base import dialect, last_operand_is_the_destination

_elements_match = same_elements("input", "output", "input and output")


def output_is_like_the_input(op: Operation) -> None:
    source, output = op.operand_types
    if isinstance(source, ShapedType):
        _elements_match(op)
        if not sizes_agree(shape_of(source), shape_of(output)):
            raise op.error("incompatible output shape")
    if not 0 <= op.attribute("dimension", IntegerAttr).value < len(shape_of(output)):
        raise op.error("incorrect dimension specified")


dialect.op(
    "softmax",
    operands={
        "input": or_implementing(SHAPED, Interface("ShapedType"), SHAPED.description),
        "output": SHAPED,
    },
    results={"result": variadic(RANKED_TENSOR)},
    attributes={"dimension": I64_ATTR},
    format="""
        attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
        `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?
    """,
    implied_results=tensors_among("output"),
    traits=[ACCESSES_ITS_MEMREFS],
    checks=[output_is_like_the_input, last_operand_is_the_destination],
)
