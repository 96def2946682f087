"""The ops that tell a thread where it stands in the grid, and how large that is."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.dialects.common.attributes import INDEX_ATTR
from irtext.dialects.common.devices import NEEDS_CHIP, NvidiaChips
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.common.types import INDEX
from irtext.dialects.gpu.base import dialect

DIMENSION = Enumeration(dialect, "dim", "xyz", brackets=False)

_OF_THE_GRID = ("thread_id", "block_id", "block_dim", "grid_dim", "global_id")
_OF_CLUSTERS = ("cluster_id", "cluster_dim", "cluster_block_id", "cluster_dim_blocks")
_BOUND = "(`upper_bound` $upper_bound^)? attr-dict"

NEEDS_CLUSTERS = [NvidiaChips(90)]


def _name_with_axis(op: Operation) -> list[str]:
    return [f"{op.name.removeprefix('gpu.')}_{op.attribute('dimension', EnumAttr).value}"]


for _name in _OF_THE_GRID + _OF_CLUSTERS:
    dialect.op(
        _name,
        results={"result": INDEX},
        attributes={"dimension": DIMENSION.constraint, "upper_bound": optional(INDEX_ATTR)},
        traits=[Trait.PURE, *[NEEDS_CHIP(lambda op: NEEDS_CLUSTERS)] * (_name in _OF_CLUSTERS)],
        format=f"$dimension {_BOUND}",
        result_names=_name_with_axis,
    )

for _name in ("lane_id", "subgroup_id", "num_subgroups", "subgroup_size"):
    dialect.op(
        _name,
        results={"result": INDEX},
        attributes={"upper_bound": optional(INDEX_ATTR)},
        traits=[Trait.PURE],
        format=_BOUND if _name == "lane_id" else f"{_BOUND} `:` type($result)",
    )
