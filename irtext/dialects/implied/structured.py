"""Ops in destination-passing style, whose results are their output tensors."""

from __future__ import annotations

from irtext.core.values.types import VectorType, element_type_of
from irtext.dialects.implied.base import Arguments, Rule, tensors_among

_OWN_RESULTS = "linalg.yield linalg.index linalg.pack linalg.unpack tm_tensor.yield"
_OPERANDS = "ins(%inputs, ... : TYPES) outs(%outputs, ... : TYPES)"

RESULTS: dict[str, Rule | None] = {
    _OWN_RESULTS: None,
    "linalg.map linalg.transpose linalg.broadcast": tensors_among("init"),
    "linalg.reduce": tensors_among("inits"),
    "linalg.softmax linalg.winograd_*": tensors_among("output"),
    "*": tensors_among("outputs"),
}

ARGUMENTS: dict[str, Arguments] = {
    "linalg.*": lambda op, _: [
        each if isinstance(each, VectorType) else element_type_of(each) for each in op.operand_types
    ],
}

SYNOPSIS = {
    "linalg.yield": "[%values, ... : TYPES]",
    "linalg.generic": f"{{indexing_maps = [...], iterator_types = [...]}} {_OPERANDS} "
    "[attrs = {...}] {...} [-> TYPES]",
    "linalg.map": "[{ OP }] ins(%inputs, ... : TYPES) outs(%init : TYPE) [(%a: TYPE, ...) {...}]",
    "linalg.reduce": "[{ OP }] ins(%inputs, ... : TYPES) outs(%inits, ... : TYPES) "
    "dimensions = [...] [(%a: TYPE, ...) {...}]",
    "linalg.transpose": "ins(%input : TYPE) outs(%init : TYPE) permutation = [...]",
    "linalg.broadcast": "ins(%input : TYPE) outs(%init : TYPE) dimensions = [...]",
    "linalg.matmul linalg.batch_matmul linalg.batch_reduce_matmul": "[indexing_maps = [...]] "
    f"{_OPERANDS} [-> TYPES]",
    "linalg.contract": f"indexing_maps = [...] {_OPERANDS} [-> TYPES]",
    "linalg.elementwise": "kind=#linalg.elementwise_kind<KIND> [indexing_maps = [...]] "
    f"{_OPERANDS} [-> TYPES]",
    "linalg.*": f"[{{ATTRIBUTES}}] {_OPERANDS} [-> TYPES]",
}
