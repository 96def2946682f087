"""The `scf` dialect: structured control flow."""

from irtext.dialects.scf import branches, forall, loops, parallel  # noqa: F401
from irtext.dialects.scf.base import dialect

__all__ = ["dialect"]
