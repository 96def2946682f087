"""torch-mlir's dialect, in which PyTorch exports a model."""

from irtext.dialects.torch import (
    annotations,
    constants,
    control,
    kernels,
    objects,
    slots,
    tensors,
    values,
)
from irtext.dialects.torch.base import dialect

__all__ = [
    "annotations",
    "constants",
    "control",
    "dialect",
    "kernels",
    "objects",
    "slots",
    "tensors",
    "values",
]
