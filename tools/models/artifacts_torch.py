"""The PyTorch models as bytecode, each with the texts that torch-mlir prints for it."""

from __future__ import annotations

import io
from collections.abc import Iterator

from torch_mlir import ir
from torch_mlir.dialects import torch

from models import from_torch


def exports() -> Iterator[tuple[str, str, str, bytes]]:
    for name, _, located in from_torch.exports():
        with ir.Context() as context:
            torch.register_dialect(context)
            file = io.BytesIO()
            ir.Module.parse(located).operation.write_bytecode(file)
            module = ir.Module.parse(file.getvalue()).operation
            plain, located = module.get_asm(), module.get_asm(enable_debug_info=True)
            yield f"torch.{name}", plain, located, file.getvalue()
