"""Texts to time that compilers and frameworks write. Each takes a scale, as in `inputs`."""

from __future__ import annotations

import re
import subprocess
from functools import cache
from pathlib import Path
from random import Random

from irtext.diagnostics import Error
from scoring.programs import PYTHON_VARIABLE, frameworks_python, package_folder
from timing.inputs import MLIR_OPT

_SPARSE_KERNELS = 87
"""These lower to about 25,000 ops."""
_JAX_MODEL = Path(__file__).parents[1] / "models" / "deep_jax.py"
_WEIGHT_BYTES = 500_000
"""Each takes a megabyte of text."""


def sparsifier_output(scale: int) -> str:
    random = Random(0)
    text = "".join(_sparse_kernel(random, number) for number in range(_SPARSE_KERNELS * scale))
    command = [MLIR_OPT, "--sparsifier=enable-runtime-library=false"]
    return subprocess.check_output(command, input=text, text=True)


def _sparse_kernel(random: Random, number: int) -> str:
    """A product or a sum, with its own sizes, element type and encoding."""
    m, n, k = (random.randrange(2, 500) for _ in range(3))
    element, width = random.choice(("f32", "f64", "i32")), random.choice((0, 16, 32))
    levels = f"i : {random.choice(('dense', 'compressed'))}, j : compressed"
    encoding = f"#sparse_tensor.encoding<{{map = (i, j) -> ({levels}), crdWidth = {width}}}>"
    a = f"tensor<{m}x{k}x{element}, {encoding}>"
    op, b, c = random.choice(
        [
            ("matmul", f"tensor<{k}x{n}x{element}>", f"tensor<{m}x{n}x{element}>"),
            ("matvec", f"tensor<{k}x{element}>", f"tensor<{m}x{element}>"),
            ("add", a, f"tensor<{m}x{k}x{element}>"),
        ]
    )
    return (
        f"func.func @kernel{number}(%a: {a}, %b: {b}, %c: {c}) -> {c} {{\n"
        f"  %0 = linalg.{op} ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}\n"
        f"  return %0 : {c}\n}}\n"
    )


def jax_export(scale: int) -> str:
    """Tracing ten times the layers takes minutes, so that is ten modules with their own names."""
    own_name = re.compile(r"#loc\d*|@jit_loss|/layer_|\(layer_")
    copies = (own_name.sub(rf"\g<0>_{copy}", _traced()) for copy in range(1, scale))
    return "".join([_traced(), *copies])


@cache
def _traced() -> str:
    if not package_folder("jax"):
        raise Error(f"JAX is not found: name a Python that has it in {PYTHON_VARIABLE}")
    return subprocess.check_output([frameworks_python(), "-P", _JAX_MODEL], text=True)


def model_with_resources(megabytes: int) -> str:
    """One weight is half of the text, as the embedding of a language model may be."""
    random = Random(0)
    sizes = [megabytes // 2 * _WEIGHT_BYTES, *[_WEIGHT_BYTES] * (megabytes // 2)]
    ops = "".join(
        f"  %{n} = arith.constant dense_resource<weight_{n}> : tensor<{size // 1000}x250xf32>\n"
        for n, size in enumerate(sizes)
    )
    blobs = ",\n".join(
        f'      weight_{n}: "0x04000000{random.randbytes(size).hex().upper()}"'
        for n, size in enumerate(sizes)
    )
    return (
        f"func.func @weights() {{\n{ops}  return\n}}\n"
        f"{{-#\n  dialect_resources: {{\n    builtin: {{\n{blobs}\n    }}\n  }}\n#-}}\n"
    )
