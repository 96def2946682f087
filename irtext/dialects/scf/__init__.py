"""The `scf` dialect: structured control flow."""

from irtext.dialects.scf import branches, forall, loops, parallel
from irtext.dialects.scf.base import dialect

__all__ = ["branches", "dialect", "forall", "loops", "parallel"]
