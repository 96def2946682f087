"""PyTorch's kernels, such as `torch.aten.mm`: one open family of ops that share a syntax.

A kernel is declared when a text names it, so those of a newer PyTorch are read too. Its own
signature is not known here: its operands are `operands`, and its results `results`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irtext.core.declarations.constraints import AttributeConstraint, optional, variadic
from irtext.core.tree.operations import Operation
from irtext.dialects.common.attributes import BOOL_ATTR, FLAT_SYMBOL_REFERENCE
from irtext.dialects.torch.base import dialect
from irtext.dialects.torch.permutations import result_is_permuted
from irtext.dialects.torch.types import ANY_TORCH, STRING
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_LIBRARIES = "aten prim prims quantized quantized_decomposed torchvision onnx valsem"

_KERNELS_BY_RESULT_NAMES = {
    "values indices": "topk sort kthvalue max.dim min.dim",
    "min max": "aminmax",
    "output total_weight": "nll_loss_forward nll_loss2d_forward",
    "output buffer": "log_sigmoid_forward",
    "output mask": """
        fake_quantize_per_tensor_affine_cachemask fake_quantize_per_channel_affine_cachemask
        _fake_quantize_per_tensor_affine_cachemask_tensor_qparams
    """,
    "Q R": "linalg_qr",
    "result LU pivots": "_linalg_det",
    "sign logabsdet": "linalg_slogdet",
    "result0 noise_out": "rrelu_with_noise_functional",
}
_RESULT_NAMES = {
    f"torch.aten.{kernel}": names.split()
    for names, kernels in _KERNELS_BY_RESULT_NAMES.items()
    for kernel in kernels.split()
} | {"torch.hop_flex_attention": ["output", "logsumexp", "max_scores"]}
"""Where PyTorch's schema names the results. Those of other kernels are `result0`, `result1`..."""

_VALUES = variadic(ANY_TORCH)


def _parse(reader: Reader, draft: Draft) -> None:
    """`%a, %b {...} : A, B -> R, S`. The arrow stands only between two lists."""
    draft.operands["operands"] = operands = reader.uses()
    reader.merge_dictionary(draft)
    reader.expect(":")
    draft.types["operands"] = reader.types() if operands else ()
    draft.types["results"] = reader.types() if not operands or reader.accept("->") else ()


def _print(printer: Printer, op: Operation) -> str:
    operands = f" {printer.values(op.operands)}" if op.operands else ""
    attributes = printer.dictionary(op)
    types = " -> ".join([printer.types_of(group) for group in (op.operands, op.results) if group])
    return f"{operands}{attributes} : {types}"


def _result_names(op: Operation) -> Sequence[str]:
    count = len(op.results)
    names = _RESULT_NAMES.get(op.name, [])
    if count == 1 or len(names) == count:
        return names if count > 1 else ()
    return [f"result{number}" for number in range(count)]


def _takes_or_gives_something(op: Operation) -> None:
    if not op.operands and not op.results:
        raise op.error("requires an operand or a result")


def _declare_kernel(name: str, attributes: Mapping[str, AttributeConstraint] | None = None) -> None:
    dialect.op(
        name,
        operands={"operands": _VALUES},
        results={"results": _VALUES},
        attributes=attributes,
        parse=_parse,
        print=_print,
        result_names=_result_names,
        synopsis="%operands, ... [{...}] : TYPES -> TYPES",
        checks=[_takes_or_gives_something],
        context_checks=[result_is_permuted] if name == "aten.permute" else (),
    )


def _declare_if_kernel(name: str) -> None:
    library, _, kernel = name.partition(".")
    if library in _LIBRARIES.split() and kernel and all(map(str.isidentifier, kernel.split("."))):
        _declare_kernel(name)


dialect.declare_on_demand = _declare_if_kernel

_declare_kernel(
    "hop_flex_attention",
    {
        "enable_gqa": optional(BOOL_ATTR),
        "score_mod_fn": optional(FLAT_SYMBOL_REFERENCE),
        "mask_mod_fn": optional(FLAT_SYMBOL_REFERENCE),
    },
)

# Kernels that take any number of operands have them in parentheses.
for _name, _results in {
    "aten.format": {"result": STRING},
    "prim.tolist": {"results": _VALUES},
    "prim.Print": {},
}.items():
    dialect.op(
        _name,
        operands={"operands": _VALUES},
        results=_results,
        format="`(` $operands `)` attr-dict `:` type($operands)"
        + "".join(f" `->` type(${result})" for result in _results),
    )
