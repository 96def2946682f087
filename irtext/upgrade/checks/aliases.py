"""Follows the printer's aliases: it has new ones, has lost others, and numbers them otherwise."""

from __future__ import annotations

import re

from irtext.upgrade.checks.draft import Statement
from irtext.upgrade.checks.masks import Masks
from irtext.upgrade.checks.output import Output

_ALIAS = re.compile(r"#(?:map|set|mask)\d*+_?(?![\w.<])")
_NUMBERED_MAP = re.compile(r"#map\d*+(?![\w.<])")
_definition = re.compile(r"(#\w++) = (.*)").fullmatch
_find_map_as_layout = re.compile(r"memref<[^<>]*?, #map").search
_FIRST_NUMBER = re.compile(r"(#map|#set)0\b")
_INLINE_MAP = re.compile(r"affine_map<[^>]*+> ?\([^>]*+>")
_INLINE_ENCODING = re.compile(r"(?<=[,<])( ?)#sparse_tensor\.encoding<(?:\{.*?\}|0mask\d++_)>")


def follow_aliases(statements: list[Statement], masks: Masks, output: Output) -> None:
    if not output.has_aliases:
        return
    for each in statements:
        each.new = [_FIRST_NUMBER.sub(r"\1", line) for line in each.new]
    have_shifted = _inline_layouts(statements)
    has_strides = output.test.predates(16) and not output.test.has_maps_as_layouts
    for each in statements:
        if has_strides and each.suffix != "NOT" and _find_map_as_layout(each.text):
            each.stale = "a layout is now printed as 'strided<...>', and no line shows this map"
        have_shifted |= _abbreviate(each, masks, output)
    if have_shifted:
        _loosen_definitions(statements, masks)


def _inline_layouts(statements: list[Statement]) -> bool:
    """A strided layout gets no alias, as the map did that it replaces."""
    layouts: dict[str, str] = {}
    has_any = False
    for each in statements:
        found = _definition(each.text)
        if found and found[2].startswith("strided<") and each.new != each.old:
            layouts[found[1]], each.new, has_any = found[2], [""] * len(each.new), True
        elif layouts:
            each.new = [_ALIAS.sub(lambda use: layouts.get(use[0], use[0]), t) for t in each.new]
    return has_any


def _abbreviate(statement: Statement, masks: Masks, output: Output) -> bool:
    """Whether it had a map or an encoding that is now printed as an alias."""
    if _definition(statement.text) or not output.is_mlir or statement.lines[0].is_literal:
        return False
    has_new_maps = not any("affine_map<" in line for line in statement.old)
    has_old_encodings = statement.new != statement.old or output.test.predates(18)

    def alias(name: str) -> str:
        return name + masks.masked("{{[0-9]*}}")

    def abbreviated(text: str) -> str:
        if has_new_maps:
            text = _INLINE_MAP.sub(lambda _: alias("#map"), text)
        if has_old_encodings:
            text = _INLINE_ENCODING.sub(lambda found: found[1] + alias("#sparse"), text)
        return text

    before = statement.new
    statement.new = [*map(abbreviated, before)]
    if (text := abbreviated(statement.text)) != statement.text:  # one spans several lines
        statement.reword(text)
    if statement.new == before:
        return False
    statement.warnings.append("a map or an encoding is now an alias, which it does not check")
    return True


def _loosen_definitions(statements: list[Statement], masks: Masks) -> None:
    """Others may now stand among them, and take their numbers."""
    captures: dict[str, str] = {}
    is_among_definitions = True
    for each in statements:
        found = _definition(each.text)
        if found and _NUMBERED_MAP.fullmatch(found[1]):
            captures[found[1]] = masks.new_capture(found[1])
        each.may_follow_more |= is_among_definitions
        is_among_definitions = bool(found) or not each.text
        if not each.lines[0].is_literal:
            each.new = [
                _NUMBERED_MAP.sub(
                    lambda use: captures.get(use[0]) or "#map" + masks.masked("{{[0-9]*}}"), line
                )
                for line in each.new
            ]
