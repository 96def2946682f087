"""What installed packages offer to irtext."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.machinery import PathFinder
from typing import Any


def installed(group: str) -> dict[str, Any]:
    """The group's entry points by name. `importlib.metadata` is slow to import, so look first."""
    finders = [each for each in sys.meta_path if hasattr(each, "find_distributions")]
    if finders == [PathFinder] and not any(_may_offer(place or ".", group) for place in sys.path):
        return {}
    from importlib import metadata

    return {entry.name: entry for entry in metadata.entry_points(group=group)}


def _may_offer(place: str, group: str) -> bool:
    try:
        names = os.listdir(place)
    except OSError:
        return os.path.exists(place)  # it may be an archive
    for name in names:
        if name.lower().endswith((".dist-info", "egg-info")):
            with (
                suppress(OSError),
                open(os.path.join(place, name, "entry_points.txt"), "rb") as file,
            ):
                if group.encode() in file.read():
                    return True
    return False
