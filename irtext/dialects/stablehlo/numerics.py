"""Factoring and solving, Fourier transforms, and batch normalisation."""

from __future__ import annotations

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import FloatAttr
from irtext.core.values.types import ComplexType, TensorType, f32
from irtext.dialects.common.attributes import BOOL_ATTR, DENSE_I64_ARRAY
from irtext.dialects.stablehlo.attributes import FALSE_IF_ABSENT, NON_NEGATIVE, keyword_of
from irtext.dialects.stablehlo.base import SIGNATURE, dialect, shared_type
from irtext.dialects.stablehlo.inference import Inferred
from irtext.dialects.stablehlo.parts import case, number, numbers, tensor
from irtext.dialects.stablehlo.shapes import (
    check_count,
    check_dimensions,
    check_one_shape,
    check_shape,
    compatible_elements,
    real_part,
    reshaped,
    size_agrees,
)
from irtext.dialects.stablehlo.types import COMPLEX, FLOAT, PER_TENSOR, WIDE_FLOAT, tensor_of

_INEXACT = tensor_of(FLOAT, COMPLEX)
_FACTORABLE = tensor_of(FLOAT, COMPLEX, PER_TENSOR)


def _square_matrices(op: Operation) -> TensorType:
    a = tensor(op, "a")
    if a.rank < 2 or not size_agrees(*a.shape[-2:]):
        raise op.error(f"the last two dimensions of 'a' must have equal size, but got '{a}'")
    return a


def _solution(op: Operation) -> TensorType:
    a, b = _square_matrices(op), tensor(op, "b")
    check_count(op, "the rank of 'b'", b.rank, a.rank, "that of 'a'")
    matrix = (a.shape[-1], None) if number(op, "left_side") else (None, a.shape[-1])
    check_shape(op, "'b'", b.shape, a.shape[:-2] + matrix)
    if case(op, "transpose_a") == "TRANSPOSE_INVALID":
        raise op.error("Invalid transpose option value for triangular solve")
    return b


dialect.op(
    "cholesky",
    operands={"a": _FACTORABLE},
    results={"result": _FACTORABLE},
    attributes={"lower": FALSE_IF_ABSENT},
    implied_results=Inferred(_square_matrices),
    traits=[Trait.PURE],
    format="$a (`,` `lower` `=` $lower^)?" + shared_type("a", "result"),
)
dialect.op(
    "triangular_solve",
    operands={"a": _INEXACT, "b": _INEXACT},
    results={"result": _INEXACT},
    attributes={
        **dict.fromkeys(["left_side", "lower", "unit_diagonal"], BOOL_ATTR),
        "transpose_a": keyword_of(
            "transpose", ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]
        ),
    },
    implied_results=Inferred(_solution),
    traits=[Trait.PURE],
    checks=[compatible_elements],
)


def _transformed(op: Operation) -> TensorType:
    """The spectrum of real numbers is symmetric, so only half of its last dimension is kept."""
    operand, kind, lengths = tensor(op, "operand"), case(op, "fft_type"), numbers(op, "fft_length")
    if not 1 <= len(lengths) <= min(operand.rank, 3):
        raise op.error(f"fft rank must be between 1 and 3, and at most that of '{operand}'")
    if min(lengths) < 0:
        raise op.error(f"expects fft_length to be non-negative, but got {list(lengths)}")
    element, expected = operand.element_type, WIDE_FLOAT if kind == "RFFT" else COMPLEX
    if not expected.allows(element):
        raise op.error(f"{kind} requires {expected.description}, but is given '{element}'")
    if kind in ("FFT", "IFFT"):
        return operand
    *outer, whole = lengths
    half = whole and whole // 2 + 1
    before, after = (whole, half) if kind == "RFFT" else (half, whole)
    check_shape(op, "the innermost dimensions", operand.shape[-len(lengths) :], (*outer, before))
    element = ComplexType(element) if kind == "RFFT" else real_part(element)
    return reshaped(lambda shape: (*shape[:-1], after), operand, element=element)


dialect.op(
    "fft",
    operands={"operand": _INEXACT},
    results={"result": _INEXACT},
    attributes={
        "fft_type": keyword_of("fft_type", ["FFT", "IFFT", "RFFT", "IRFFT"]),
        "fft_length": DENSE_I64_ARRAY,
    },
    implied_results=Inferred(_transformed),
    traits=[Trait.PURE],
    format="$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length" + SIGNATURE,
)

_BATCH = tensor_of(FLOAT, PER_TENSOR)
_FEATURES = tensor_of(FLOAT, PER_TENSOR, rank=1)
_F32_ATTR = AttributeConstraint(
    "32-bit float attribute", lambda found: isinstance(found, FloatAttr) and found.type is f32
)


def _normalised(op: Operation) -> list[TensorType]:
    assert op.definition
    operand, along = tensor(op, "operand"), number(op, "feature_index")
    check_dimensions(op, operand.rank, feature_index=[along])
    features = reshaped(lambda shape: [shape[along]], operand)
    for kind, model, noun in ((_BATCH, operand, "multi"), (_FEATURES, features, "single")):
        group = [op.type(name) for name, each in op.definition.operands.items() if each is kind]
        check_one_shape(op, f"{noun}-dimensional operands", [model, *group])
    return [operand if each is _BATCH else features for each in op.definition.results.values()]


for _name, _operands, _results in (
    ("inference", "operand scale offset mean variance", "result"),
    ("training", "operand scale offset", "output batch_mean batch_var"),
    ("grad", "operand scale mean variance grad_output", "grad_operand grad_scale grad_offset"),
):
    _whole = ("operand", "result", "output", "grad_output", "grad_operand")
    dialect.op(
        f"batch_norm_{_name}",
        operands={each: _BATCH if each in _whole else _FEATURES for each in _operands.split()},
        results={each: _BATCH if each in _whole else _FEATURES for each in _results.split()},
        attributes={"epsilon": _F32_ATTR, "feature_index": NON_NEGATIVE},
        implied_results=Inferred(_normalised),
        traits=[Trait.PURE],
        checks=[compatible_elements],
    )
