"""The attributes that say which processors run the iterations of a parallel loop."""

from __future__ import annotations

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.affine import AffineMap
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.interfaces import DEVICE_MAPPING, DEVICE_MASK
from irtext.dialects.gpu.base import ADDRESS_SPACE, dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import integer, node_of
from irtext.syntax.reading.affine import read_bare_affine_map

_AXIS = Enumeration("gpu", "mapping_id", [*"xyz", *(f"linear_dim_{n}" for n in range(10))])
_PROCESSOR = Enumeration(
    "gpu",
    "processor",
    [*(f"{level}_{axis}" for level in ("block", "thread") for axis in "xyz"), "sequential"],
)
_BARE_MAP = node_of(AffineMap)._replace(
    read=read_bare_affine_map,
    spell=lambda map_, speller: map_.spell(speller).removeprefix("affine_map<")[:-1],
)
_ONE_PARAMETER = "`<` params `>`"


@declare(dialect, "block", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class BlockMappingAttr(DialectAttribute):
    block: str = parameter(_AXIS)


@declare(dialect, "warpgroup", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class WarpgroupMappingAttr(DialectAttribute):
    warpgroup: str = parameter(_AXIS)


@declare(dialect, "warp", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class WarpMappingAttr(DialectAttribute):
    warp: str = parameter(_AXIS)


@declare(dialect, "thread", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class ThreadMappingAttr(DialectAttribute):
    thread: str = parameter(_AXIS)


@declare(dialect, "lane", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class LaneMappingAttr(DialectAttribute):
    lane: str = parameter(_AXIS)


@declare(dialect, "memory_space", format=_ONE_PARAMETER, interfaces=[DEVICE_MAPPING])
class MemorySpaceMappingAttr(DialectAttribute):
    address_space: str = parameter(ADDRESS_SPACE)


@declare(dialect, "mask", format=_ONE_PARAMETER, interfaces=[DEVICE_MASK])
class MappingMaskAttr(DialectAttribute):
    """Has a bit for each processor that takes part."""

    mask: int = parameter(integer(64, signed=False))


@declare(dialect, "loop_dim_map", format="`<` struct(params) `>`")
class LoopDimMappingAttr(DialectAttribute):
    """For one dimension of an `scf.parallel`."""

    processor: str = parameter(_PROCESSOR)
    map: AffineMap = parameter(_BARE_MAP)
    bound: AffineMap = parameter(_BARE_MAP)
