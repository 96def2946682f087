"""The rules that the table of changes names. Importing a module registers those in it."""

from irtext.upgrade.old_syntax.cursor import RULES
from irtext.upgrade.rules import (  # noqa: F401
    encodings,
    generic,
    gpu,
    layouts,
    linalg,
    llvm,
    meanings,
    sparse,
    sparse_buffers,
    spellings,
    stablehlo,
    standard,
    tensors,
    tosa,
    tosa_windows,
    vectors,
    views,
)

__all__ = ["RULES"]
