"""A small dialect for signal processing. After `pip install .` here, irtext-opt reads it."""

from irtext import Error
from irtext.dialects import (
    ANY_TYPE,
    I64_ATTR,
    RANKED_TENSOR,
    Dialect,
    DialectAttribute,
    DialectType,
    Directive,
    Enumeration,
    Interface,
    Printer,
    Reader,
    TypeConstraint,
    declare,
    implements,
    parameter,
    same_type,
    with_default,
)
from irtext.ir import IntegerAttr, Operation, TensorType, Type


def read_ratio(reader: Reader) -> tuple[IntegerAttr, IntegerAttr]:
    up = reader.integer()
    reader.expect(":")
    return IntegerAttr(up), IntegerAttr(reader.integer())


def print_ratio(printer: Printer, up: IntegerAttr, down: IntegerAttr) -> str:
    return f"{up.value}:{down.value}"


dialect = Dialect("signal", directives={"Ratio": Directive(read_ratio, print_ratio)})

window = Enumeration(dialect, "window", ["box", "hann"])
edges = Enumeration(dialect, "edges", {"none": 0, "start": 1, "end": 2, "both": 3}, separator="|")

SAMPLED = Interface("signal.Sampled")
"""With a function from the type to its samples per second."""


@declare(
    dialect,
    "stream",
    format="`<` struct(params) `>`",
    interfaces=[SAMPLED(lambda stream: stream.rate)],
)
class StreamType(DialectType):
    """`!signal.stream<sample = f32, rate = 48000, channels = 2>`."""

    sample: Type = parameter(Type)
    rate: int = parameter(int)
    channels: int = parameter(int, default=1)

    def validate(self) -> None:
        if self.rate < 1:
            raise Error("the rate of a stream must be positive")


@declare(dialect, "band", format="`<` $low `to` $high `>`", alias="band")
class BandAttr(DialectAttribute):
    """`#signal.band<20 to 20000>`, in hertz."""

    low: int = parameter(int)
    high: int = parameter(int)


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


def band_is_below_half_the_rate(op: Operation) -> None:
    stream = op.type("input")
    rate_of = SAMPLED.behaviour_of(stream)
    if rate_of and 2 * op.attribute("band", BandAttr).high > rate_of(stream):
        raise op.error(f"cannot pass frequencies above {rate_of(stream) // 2} Hz")


dialect.op(
    "filter",
    operands={"input": TypeConstraint("sampled", lambda t: implements(t, SAMPLED) is not False)},
    results={"output": ANY_TYPE},
    attributes={"band": BandAttr.constraint, "fade": with_default(edges.constraint, edges("none"))},
    types=[same_type("input", "output")],
    format="$input `,` $band (`fade` `` $fade^)? attr-dict `:` type($input)",
    checks=[band_is_below_half_the_rate],
)

dialect.op(
    "resample",
    operands={"input": StreamType.constraint},
    results={"output": StreamType.constraint},
    attributes={"up": I64_ATTR, "down": I64_ATTR},
    format="$input `by` custom<Ratio>($up, $down) attr-dict `:` type($input) `->` type($output)",
)
