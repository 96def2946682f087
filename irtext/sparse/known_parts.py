"""Puts a new encoding together from levels and widths that the grammar has read before."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from irtext.core.values.affine import AffineExpr, AffineMap
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding
from irtext.sparse.levels import LevelType
from irtext.syntax.cursor import Token, token
from irtext.syntax.memo import Lasting, Memo

_LEVEL = r"[\w ]++: \w++(?:\([\w, ]*+\))?"

guess_parts = token(
    rf"<\{{[ \n]*+map = \((\w[\w, ]*+)\) -> \(({_LEVEL}(?:, {_LEVEL})*+)\)"
    r"(?:,[ \n]*+(posWidth = [0-9]++))?(?:,[ \n]*+(crdWidth = [0-9]++))?[ \n]*+\}>"
)
"""Group 2 is the dimensions, group 3 the levels, and groups 4 and 5 the widths."""

_levels_in = re.compile(rf"({_LEVEL})(?:, )?").findall
_WIDTH_FIELDS = {4: "pos_width", 5: "crd_width"}
_LEVELS: Memo[tuple[AffineExpr, LevelType]] = Memo(Lasting())
"""By the dimensions, which give its names their meaning, and then the level."""
_WIDTHS: Memo[int] = Memo(Lasting())


def _level_spellings(parts: Token) -> list[str]:
    return [f"{parts[2]}->{level}" for level in _levels_in(parts[3])]


def compose_encoding(parts: Token) -> Encoding | None:
    """None leaves it to the grammar, which alone reports faults."""
    try:
        results, levels = zip(
            *map(_LEVELS.lasting.__getitem__, _level_spellings(parts)), strict=True
        )
        widths: Mapping[str, Any] = {
            field: _WIDTHS.lasting[parts[n]] for n, field in _WIDTH_FIELDS.items() if parts[n]
        }
        return Encoding(levels, AffineMap(parts[2].count(",") + 1, 0, results), **widths)
    except (KeyError, Error):
        return None


def learn_parts(parts: Token, encoding: Encoding) -> None:
    """The grammar has read this encoding from these parts."""
    levels = zip(encoding.dim_to_lvl.results, encoding.lvl_types, strict=True)
    for spelling, level in zip(_level_spellings(parts), levels, strict=True):
        _LEVELS.add(spelling, level)
    for group, field in _WIDTH_FIELDS.items():
        if parts[group]:
            _WIDTHS.add(parts[group], getattr(encoding, field))
