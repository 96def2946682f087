"""Lists and dicts that tell their owner before they change, so that an index can follow."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def _announcing(news: str, changes: str) -> Callable[[type], Any]:
    """Has each of these methods first call the owner's method `news`."""

    def announced(change: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Any, /, *arguments: Any, **entries: Any) -> Any:
            getattr(self.owner, news)()
            return change(self, *arguments, **entries)

        return method

    def decorate(cls: Any) -> Any:
        plain = cls.__base__
        for name in f"__setitem__ __delitem__ clear pop {changes}".split():
            setattr(cls, name, announced(getattr(plain, name)))
        cls.__reduce__ = lambda self: (plain, (plain(self),))
        return cls

    return decorate


@_announcing("announce_change_of_list", "__iadd__ __imul__ append extend insert remove")
class WatchedList(list[Any]):
    """The operands of an op, or the blocks of a region."""

    __slots__ = ("owner",)
    owner: Any


@_announcing("announce_change_of_attributes", "__ior__ popitem setdefault update")
class WatchedDict(dict[str, Any]):
    """The attributes of an op."""

    __slots__ = ("owner",)
    owner: Any
