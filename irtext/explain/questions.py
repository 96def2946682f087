"""Tells the kinds of question apart, without importing what only some of them need."""

import os
import re
from collections.abc import Callable
from typing import Any

from irtext.building.descriptions import render_op
from irtext.core.context.registry import find_dialect
from irtext.diagnostics import Error
from irtext.extras import require


def names_an_op(text: str) -> bool:
    """A file wins, and a missing one such as `gpu.mlir` is reported as a file."""
    found = re.fullmatch(r"(\w+)\.[\w.$]+", text)
    if not found or os.path.exists(text) or text.endswith(".mlir"):
        return False
    return find_dialect(found[1]) is not None


def weigh(path: str, read: Callable[[str], tuple[bytes, str]]) -> dict[str, Any]:
    try:
        require("numpy")
        require("ml_dtypes")
    except ImportError as missing:
        raise Error(f"cannot weigh '{path}': {missing}") from None
    from irtext.explain.weights import weight_facts

    return weight_facts(*read(path))


def as_text(found: dict[str, Any]) -> str:
    if "op" in found:
        return render_op(found)
    from irtext.explain import display, weights_display  # they need rich, which is slow to import

    return weights_display.render_weights(found) if "weights" in found else display.render(found)
