"""`7.0e4 : f16`, and `100.0 : f4E2M1FN`, which has no infinity."""

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.core.values.floats import Specials


@lint("infinite-literal", "A finite literal becomes infinite or NaN in its type, or saturates")
def infinite_literal(chunk: LintedChunk) -> Findings:
    """mlir-opt silently gives the literal another value. Use a wider type, or write that value."""
    for offset, literal, type_ in chunk.read.overflows:
        shown = literal if len(literal) < 40 else f"{literal[:37]}..."
        message = f"the finite literal {shown} is not finite once it is read as {type_}"
        hint = f"it is out of range for {type_}, so it becomes infinite or NaN"
        if type_.format.specials is Specials.NONE:
            message = f"the literal {shown} saturates once it is read as {type_}"
            hint = f"it is out of range for {type_}, so its size becomes {type_.format.largest}"
        elif type_.width > 64:
            hint = "MLIR reads every literal as f64 first: write its bits in hexadecimal"
        yield chunk.warning(message, hint, (offset, offset + len(literal)))
