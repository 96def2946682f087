"""The PyTorch models as bytecode, each with the texts that torch-mlir prints for it."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

from torch_mlir import ir
from torch_mlir.dialects import torch

from models import from_torch


def exports() -> Iterator[tuple[str, str, str, bytes]]:
    for name, _, located in from_torch.exports():
        if "stablehlo." not in located and "tm_tensor." not in located:  # the bindings lack these
            file = io.BytesIO()
            _parsed(located).write_bytecode(file)
            module = _parsed(file.getvalue())
            plain, located = module.get_asm(), module.get_asm(enable_debug_info=True)
            yield f"torch.{name}", plain, located, file.getvalue()


def _parsed(file: str | bytes) -> Any:
    """A context that has a resource's key already would give it another."""
    with ir.Context() as context:
        torch.register_dialect(context)
        return ir.Module.parse(file).operation
