"""What the dialects of GPUs share: the interfaces of targets, and what an op needs of a chip."""

from __future__ import annotations

import re
from typing import NamedTuple

from irtext.core.interfaces import Implementation, Interface
from irtext.core.values.attributes import ArrayAttr, StringAttr
from irtext.core.values.nodes import Type
from irtext.diagnostics import Error

GPU_TARGET = Interface("TargetAttrInterface")
"""With the kind of device that the attribute describes, such as "cuda"."""
CHECKS_ITS_MODULE = Interface("TargetAttrVerifyInterface")
"""With a function of the target and the `gpu.module` that lists it, which may raise."""
NEEDS_CHIP = Interface("NeedsChip")
"""With a function from the op to the `Need`s that a target must meet to run it."""

OLDEST_SM_VERSION = 20
TARGET_FORMAT = "(`<` struct(params)^ `>`)?"

_sm_version = re.compile("sm_([0-9]{1,9})").match


def sm_version(chip: str) -> int | None:
    """Only the leading digits count, since mlir-opt takes any suffix."""
    found = _sm_version(chip)
    return int(found[1]) if found else None


class NvidiaChips(NamedTuple):
    """Those from `version` on, or only its architecture-specific chip, such as `sm_90a`.

    This says nothing of other vendors' chips.
    """

    version: int
    is_specific: bool = False

    def include(self, chip: str) -> bool:
        version = sm_version(chip) or 0
        if self.is_specific:
            return version == self.version and chip.endswith("a")
        return version >= self.version

    def __str__(self) -> str:
        return f"sm_{self.version}{'a' if self.is_specific else ' or later'}"


class Vendor(NamedTuple):
    """Any chip of one kind of target."""

    kind: str


class SparseUnits(NamedTuple):
    """Matrix units that take these elements with at most `n` non-zeros in each `m`."""

    element: Type
    n: int = 2
    m: int = 4


Need = NvidiaChips | Vendor | SparseUnits

CUDA = Vendor("cuda")
HOPPER = NvidiaChips(90, is_specific=True)


def on_nvidia(chips: int | NvidiaChips = 0) -> Implementation:
    """For an op that only NVIDIA has, from this SM version on."""
    needs = [CUDA, NvidiaChips(chips) if isinstance(chips, int) else chips]
    return NEEDS_CHIP(lambda op: needs)


def dense_mma_version(m: int, k: int, element_width: int) -> int:
    """The first SM version whose `mma.sync` has this shape for elements of this many bits."""
    if (m, k, element_width) == (8, 4, 16):
        return 70
    is_one_tile = k * element_width == 128 and (m == 8 or element_width == 16)
    return 75 if is_one_tile else 80


def is_warpgroup_width(n: int, *, of_integers: bool) -> bool:
    """Whether `wgmma` can make a matrix with `n` columns."""
    return 0 < n <= 256 and n % (16 if of_integers and n > 32 else 8) == 0


def check_target(level: int, triple: str, chip: str, libraries: ArrayAttr | None) -> None:
    """The rules on the parameters that every target has."""
    if not 0 <= level <= 3:
        raise Error("The optimization level must be a number between 0 and 3.")
    for name, value in (("triple", triple), ("chip", chip)):
        if not value:
            raise Error(f"The target {name} cannot be empty.")
    if libraries and not all(isinstance(each, StringAttr) for each in libraries):
        raise Error("All the elements in the `link` array must be strings.")
