"""Shardy's dialect, in which JAX says how tensors are spread over a mesh of devices."""

from irtext.dialects.sdy import annotations, collectives, computations, ops  # noqa: F401
from irtext.dialects.sdy.base import dialect as dialect
from irtext.dialects.sdy.meshes import Axis, Mesh, MeshAxis
from irtext.dialects.sdy.shardings import DimSharding, Sharding, ShardingPerValue

__all__ = ["Axis", "DimSharding", "Mesh", "MeshAxis", "Sharding", "ShardingPerValue"]
