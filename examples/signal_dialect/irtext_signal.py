"""A small dialect for signal processing. After `pip install .` here, irtext-opt reads it."""

from irtext.dialects import I64_ATTR, RANKED_TENSOR, Dialect, Enumeration, same_type, with_default
from irtext.ir import IntegerAttr, Operation, TensorType

dialect = Dialect("signal")
window = Enumeration(dialect, "window", ["box", "hann"])


def window_fits_the_signal(op: Operation) -> None:
    taps = op.attribute("taps", IntegerAttr).value
    for length in op.type("input", TensorType).shape[-1:]:
        if length is not None and taps > length:
            raise op.error(f"has {taps} taps for {length} samples", hint="use fewer taps")


dialect.op(
    "smooth",
    operands={"input": RANKED_TENSOR},
    results={"output": RANKED_TENSOR},
    attributes={"taps": I64_ATTR, "window": with_default(window.constraint, window("box"))},
    types=[same_type("input", "output")],
    format="$input `over` $taps (`with` $window^)? attr-dict `:` type($input)",
    result_names="smooth",
    checks=[window_fits_the_signal],
)
