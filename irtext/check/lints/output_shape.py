"""`tensor.expand_shape` with two ideas of its result."""

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.core.values.types import TensorType
from irtext.dialects.common.index_lists import static_entries


@lint("output-shape-mismatch", "An output_shape contradicts the result type")
def output_shape_mismatch(chunk: LintedChunk) -> Findings:
    """Passes may go by either. mlir-opt compares them only for a memref. Make them agree."""
    for op in chunk.sound_ops("tensor.expand_shape"):
        given, result = static_entries(op, "static_output_shape"), op.result.type
        shape = result.shape if isinstance(result, TensorType) else ()
        for at, (size, actual) in enumerate(zip(given, shape, strict=False)):
            if None not in (size, actual) and size != actual:
                message = f"output_shape gives dimension {at} the size {size}, but the result has"
                hint = "the result's type and output_shape must agree"
                yield chunk.warning(f"{message} {actual}", hint, chunk.name_span(op))
                break
