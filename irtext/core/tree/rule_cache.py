"""What rules have worked out during one verification, while the operations cannot change."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_current: ContextVar[dict[type, dict[Any, Any]]] = ContextVar("findings")


def findings(kind: type[T]) -> dict[object, T]:
    """The findings of this kind so far, to read and add to. Outside a verification none last."""
    return _current.get({}).setdefault(kind, {})


def with_fresh_findings(verify: Callable[[], None]) -> None:
    token = _current.set({})
    try:
        verify()
    finally:
        _current.reset(token)
