"""The `llvm` dialect."""

from irtext.dialects.llvm import attribute_rules, types  # noqa: F401
from irtext.dialects.llvm.base import dialect

__all__ = ["dialect"]
