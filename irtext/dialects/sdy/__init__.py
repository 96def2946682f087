"""Shardy's dialect, in which JAX says how tensors are spread over a mesh of devices."""

from irtext.dialects.sdy import annotations, collectives, computations, ops
from irtext.dialects.sdy.base import dialect

__all__ = ["annotations", "collectives", "computations", "dialect", "ops"]
