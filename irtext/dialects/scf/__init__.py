"""The `scf` dialect: structured control flow."""

from irtext.dialects.scf import branches, loops  # noqa: F401
from irtext.dialects.scf.base import dialect

__all__ = ["dialect"]

dialect.later_modules = [f"{__name__}.{name}" for name in ("forall", "parallel")]
