"""One row of the table of changes."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

# Parts of patterns. They only choose a hint, so they need not take every layout.
VALUE = r"%[\w$.#-]++\s*+"
ATTRIBUTES = r"(?:\{[^{}]*+\}\s*+)?"
TYPE = r"[!\w.]++(?:<(?:[^<>]|->|<(?:[^<>]|(?<=-)>)*+>)*+>)?+\s*+"


@frozen
class Change:
    """What a release did to some ops, or to a spelling that no one op owns.

    `ops` gives each old name its successor: itself if it stays, or None if it has none. Old names
    of the `std` dialect have their prefix here, though the custom form never had it.

    `summary` says what changed besides the name, or why there is no successor. `rule` names the
    function in `upgrade/rules` that rewrites it. Where the name is still read, `pattern` matches
    the text after the name in the old syntax only.
    """

    release: int
    ops: Mapping[str, str | None]
    summary: str = ""
    rule: str = ""
    pattern: str = ""

    @property
    def plain_summary(self) -> str:
        return self.summary.replace("`", "'")


def moved(release: int, names: str, summary: str = "", rule: str = "", pattern: str = "") -> Change:
    """`names` is "old > new", as often as needed. In "std > arith: a b>c" they share prefixes."""
    prefixes, _, listed = names.rpartition(":")
    old, _, new = (f"{part.strip()}." if prefixes else "" for part in prefixes.partition(">"))
    pairs = (each.partition(">") for each in listed.replace(" > ", ">").split())
    return Change(release, {old + a: new + (b or a) for a, _, b in pairs}, summary, rule, pattern)


def changed(release: int, names: str, summary: str, rule: str, pattern: str = "") -> Change:
    return Change(release, {name: name for name in names.split()}, summary, rule, pattern)


def removed(release: int, names: str, reason: str) -> Change:
    return Change(release, dict.fromkeys(names.split()), reason)


def respelled(release: int, summary: str, rule: str) -> Change:
    return Change(release, {}, summary, rule)
