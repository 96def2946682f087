"""Asynchronous copies between global and shared memory, and prefetches."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TRUE
from irtext.core.values.types import i32
from irtext.dialects.common.attributes import FLAG, integer_of
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.devices import CUDA, NEEDS_CHIP, Need, NvidiaChips, on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import signless
from irtext.dialects.llvm.constraints import I32
from irtext.dialects.nvvm.base import (
    CLUSTER,
    CONSTANT,
    GENERIC,
    GLOBAL,
    IF_PREDICATE,
    LOCAL,
    OFF,
    PREDICATE,
    SHARED,
    case_of,
    dialect,
    only_on,
    pointer_to,
    rule,
    space_of,
    usually,
)

CACHING = Enumeration(
    dialect, "load_cache_modifier", ["ca", "cg", "cs", "lu", "cv"], brackets=False
)
CACHE_LEVEL = Enumeration(dialect, "prefetch_cache_level", ["L1", "L2"], brackets=False)
EVICTION = Enumeration(
    dialect,
    "cache_eviction_priority",
    ["evict_normal", "evict_first", "evict_last", "evict_unchanged", "no_allocate"],
    brackets=False,
)
LOAD_MODE = Enumeration(
    dialect, "tma_load_mode", ["tile", "im2col", "im2col_w", "im2col_w_128", "tile_gather4"]
)
STORE_MODE = Enumeration(dialect, "tma_store_mode", ["tile", "im2col", "tile_scatter4"])
BLOCK_GROUP = Enumeration(dialect, "cta_group", ["cta_1", "cta_2"])

_CACHE_HINT = "(`l2_cache_hint` `=` $l2CacheHint^)?"


@rule(named=False)
def size_suits_the_caching(op: Operation) -> Iterator[str]:
    caching, size = case_of(op, "modifier"), unsigned(op, "size")
    if caching not in ("ca", "cg"):
        yield "Only CG and CA cache modifiers are supported."
    if size not in (4, 8, 16):
        yield "expected byte size to be either 4, 8 or 16."
    if caching == "cg" and size != 16:
        yield "CG cache modifier is only support for 16 bytes copy."


dialect.op(
    "cp.async.shared.global",
    operands={"dst": pointer_to(SHARED), "src": pointer_to(GLOBAL), "cpSize": optional(I32)},
    attributes={"size": integer_of(i32), "modifier": CACHING.constraint},
    traits=[on_nvidia(80)],
    format="$dst `,` $src `,` $size `,` `cache` `=` $modifier (`,` $cpSize^)? attr-dict "
    "`:` type(operands)",
    checks=[size_suits_the_caching],
)

dialect.op("cp.async.commit.group", traits=[on_nvidia(80)], format="attr-dict")

dialect.op(
    "cp.async.wait.group",
    attributes={"n": integer_of(i32)},
    traits=[on_nvidia(80)],
    format="$n attr-dict",
)


@rule(named=False)
def coordinates_suit_the_mode(op: Operation) -> Iterator[str]:
    mode, rank = case_of(op, "mode"), len(op.values("coordinates"))
    if mode in ("tile_gather4", "tile_scatter4") and rank != 5:
        yield f"{mode.removeprefix('tile_').title()} mode expects 5 coordinates"
    if not 1 <= rank <= 5:
        yield "expects coordinates between 1 to 5 dimension"
    if mode.startswith("im2col") and rank < 3:
        yield f"to use {mode} mode, the tensor has to be at least 3-dimensional"


@rule(named=False)
def offsets_suit_the_mode(op: Operation) -> Iterator[str]:
    counts = {"im2col": len(op.values("coordinates")) - 2, "im2col_w": 2, "im2col_w_128": 2}
    expected, found = counts.get(case_of(op, "mode"), 0), len(op.values("im2colOffsets"))
    if found != expected:
        yield f"im2col offsets expected {expected} (provided {found})"


@rule(named=False)
def load_suits_its_destination(op: Operation) -> Iterator[str]:
    is_for_one_block = op.attributes.get("isCTAOnly") is TRUE
    if op.values("predicate"):
        if is_for_one_block:
            yield "Predicate is supported only for shared::cluster mode."
        if case_of(op, "mode") not in ("tile", "im2col"):
            yield "Predicate is supported only for Tile and Im2col modes."
        return
    reach, space = ("cta", SHARED) if is_for_one_block else ("cluster", CLUSTER)
    if space_of(op, "dstMem") != space:
        yield f"Shared::{reach} destination requires address-space {space}."
    if is_for_one_block and op.values("multicastMask"):
        yield "Multicast is not supported with shared::cta mode."
    if is_for_one_block and "group" in op.attributes:
        yield "CTAGroup is not supported with shared::cta mode."


dialect.op(
    "cp.async.bulk.tensor.shared.cluster.global",
    operands={
        "dstMem": pointer_to(SHARED, CLUSTER),
        "tmaDescriptor": pointer_to(GENERIC),
        "coordinates": variadic(I32),
        "mbar": pointer_to(SHARED),
        "im2colOffsets": variadic(signless(16)),
        "multicastMask": optional(signless(16)),
        "l2CacheHint": optional(signless(64)),
        **PREDICATE,
    },
    attributes={
        "mode": usually(LOAD_MODE, "tile"),
        "isCTAOnly": OFF,
        "group": optional(BLOCK_GROUP.constraint),
    },
    traits=only_on(NvidiaChips(90)),
    format="$dstMem `,` $tmaDescriptor `,` $mbar `,` `box` `[` $coordinates `]` "
    "(`im2col` `[` $im2colOffsets^ `]`)? (`multicast_mask` `=` $multicastMask^)? "
    f"{_CACHE_HINT} (`predicate` `=` $predicate^)? attr-dict "
    "`:` type($dstMem) `,` type($tmaDescriptor)",
    checks=[load_suits_its_destination, coordinates_suit_the_mode, offsets_suit_the_mode],
)


@rule(named=False)
def predicated_store_is_plain(op: Operation) -> Iterator[str]:
    if op.values("predicate") and case_of(op, "mode") != "tile":
        yield "Inline-ptx lowering supported only for Tile mode."
    if op.values("predicate") and op.values("l2CacheHint"):
        yield "Inline-ptx lowering unsupported with L2 cache-hint."


dialect.op(
    "cp.async.bulk.tensor.global.shared.cta",
    operands={
        "tmaDescriptor": pointer_to(GENERIC),
        "srcMem": pointer_to(SHARED),
        "coordinates": variadic(I32),
        "l2CacheHint": optional(signless(64)),
        **PREDICATE,
    },
    attributes={"mode": usually(STORE_MODE, "tile")},
    traits=[on_nvidia(90)],
    format=f"$tmaDescriptor `,` $srcMem `,` `box` `[` $coordinates `]` {_CACHE_HINT} "
    f"{IF_PREDICATE} attr-dict `:` type($tmaDescriptor) `,` type($srcMem)",
    checks=[predicated_store_is_plain, coordinates_suit_the_mode],
)


def _faults_of_a_tensor_map(op: Operation, space: int) -> Iterator[str]:
    if "cacheLevel" in op.attributes:
        yield "cannot specify both tensormap and cache level"
    if space not in (GENERIC, CONSTANT):
        yield "prefetch tensormap requires a generic or constant pointer"
    if "evictPriority" in op.attributes:
        yield "prefetch tensormap does not support eviction priority"
    if "in_param_space" in op.attributes and space != GENERIC:
        yield "in_param_space can only be specified for a generic pointer"


def _faults_of_a_cache_line(op: Operation, space: int) -> Iterator[str]:
    level, eviction = case_of(op, "cacheLevel"), case_of(op, "evictPriority")
    if not level:
        yield "requires specification of either cache level or tensormap"
    if space == CONSTANT:
        yield "prefetch to cache level requires a generic, global, or local pointer"
    if "uniform" in op.attributes and level != "L1":
        yield "unsupported cache level, the only supported uniform cache level is L1"
    if "uniform" in op.attributes and space != GENERIC:
        yield "prefetch to uniform cache requires a generic pointer"
    if eviction and level != "L2":
        yield "cache eviction priority supported only for cache level L2"
    if eviction and space != GLOBAL:
        yield "cache eviction priority requires a global pointer"
    if eviction not in ("", "evict_normal", "evict_last"):
        yield "unsupported cache eviction priority, only evict_last and evict_normal are supported"
    if op.values("predicate"):
        yield "predicate supported only on prefetch tensormap"


@rule()
def fetches_a_tensor_map_or_a_cache_line(op: Operation) -> Iterator[str]:
    faults = _faults_of_a_tensor_map if "tensormap" in op.attributes else _faults_of_a_cache_line
    return faults(op, space_of(op, "addr"))


def _needs_of_prefetch(op: Operation) -> list[Need]:
    return [CUDA, NvidiaChips(90)] if "tensormap" in op.attributes else [CUDA]


dialect.op(
    "prefetch",
    operands={"addr": pointer_to(GLOBAL, LOCAL, GENERIC, CONSTANT), **PREDICATE},
    attributes={
        "cacheLevel": optional(CACHE_LEVEL.constraint),
        "evictPriority": optional(EVICTION.constraint),
        **dict.fromkeys(["tensormap", "uniform", "in_param_space"], FLAG),
    },
    traits=[NEEDS_CHIP(_needs_of_prefetch)],
    format="(`level` `=` $cacheLevel^ (`uniform` $uniform^)? `,`)? "
    "(`tensormap` $tensormap^ (`in_param_space` $in_param_space^)? `,`)? "
    f"(`evict_priority` `=` $evictPriority^ `,`)? $addr {IF_PREDICATE} "
    "attr-dict `:` type(operands)",
    checks=[fetches_a_tensor_map_or_a_cache_line],
)
