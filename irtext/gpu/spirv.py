"""The limits on a workgroup that a `#spirv.target_env` states."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.nodes import Attribute, Node
from irtext.core.values.opaque import OpaqueAttr
from irtext.diagnostics import Error, Source
from irtext.syntax.reading.values import ValueReader

# mlir-opt leaves a limit out of the text if it has this value.
_DEFAULT_THREADS = 128
DEFAULT_AXIS_LIMITS = (128, 128, 64)


def is_target_env(attribute: Attribute) -> bool:
    return (
        isinstance(attribute, OpaqueAttr | DialectAttribute)
        and attribute.dialect == "spirv"
        and attribute.body.startswith("target_env")
    )


def workgroup_limits(target_env: Attribute) -> dict[str, Any]:
    """As the attributes of a `Target`."""
    limits: dict[str, Any] = {"max_threads_per_block": _DEFAULT_THREADS}
    for value in _stated(target_env, "max_compute_workgroup_invocations"):
        limits["max_threads_per_block"] = _integer(value)
    for value in _stated(target_env, "max_compute_workgroup_size"):
        sizes = value if isinstance(value, ArrayAttr) else [value]
        limits["max_block_size"] = tuple(map(_integer, sizes))
    return limits


def _stated(value: Node, parameter: str) -> Iterator[Attribute]:
    """What follows `parameter =` in the value's body, or in that of an alias that it names."""
    if not isinstance(value, OpaqueAttr | DialectAttribute):
        return
    mentions = value.mentions if isinstance(value, OpaqueAttr) else ()
    for found in re.finditer(rf"//.*|\b{parameter}\s*=\s*(?P<value>)", value.body):
        if found["value"] is not None:
            reader = ValueReader(Source(value.body[found.end() :]), allow_unregistered=True)
            reader.aliases.update(mentions)
            yield reader.attribute()
    for _, meaning in mentions:
        yield from _stated(meaning, parameter)


def _integer(limit: Attribute) -> int:
    if not isinstance(limit, IntegerAttr):
        raise Error(f"a workgroup's limit must be an integer, not {limit}")
    return limit.value
