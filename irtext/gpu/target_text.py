"""Reads what a GPU module's target attribute says."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple

from irtext.diagnostics import Error
from irtext.ir.attributes import ArrayAttr, DictionaryAttr, IntegerAttr, StringAttr
from irtext.ir.nodes import Attribute
from irtext.ir.types import i1
from irtext.syntax.cursor import Token
from irtext.syntax.grammar import Grammar
from irtext.syntax.values import ValueReader


class TargetFields(NamedTuple):
    kind: str
    arch: str
    attributes: dict[str, Any]


class _Form(NamedTuple):
    kind: str
    default_chip: str
    parameters: dict[str, type]


_SHARED = {"O": int, "triple": str, "chip": str, "flags": DictionaryAttr}
_FORMS = {
    "#nvvm.target": _Form(
        "cuda", "sm_50", {**_SHARED, "features": str, "link": ArrayAttr, "verifyTarget": bool}
    ),
    "#rocdl.target": _Form(
        "rocm", "gfx900", {**_SHARED, "features": str, "abi": str, "link": ArrayAttr}
    ),
    "#xevm.target": _Form("xevm", "bmg", {**_SHARED, "linkFiles": ArrayAttr}),
}
_KIND_NAMES = {
    int: "an integer",
    str: "a string",
    bool: "true or false",
    DictionaryAttr: "a dictionary",
    ArrayAttr: "an array",
}
_OLDEST_SM_VERSION = 20

_GRAMMAR = Grammar(
    os.path.join(os.path.dirname(__file__), "target.lark"),
    ("target",),
    {
        "target target": "^expected #nvvm.target, #rocdl.target, #xevm.target or #spirv.target_env",
        "target >": "expected ',' or '>' in the target's parameters",
        "_parameter_list parameter": "expected a parameter name",
        "parameter =": "expected '=' after the parameter's name",
    },
)


def read_target(reader: ValueReader) -> TargetFields:
    """The target attribute that makes up the reader's whole text."""
    fields: TargetFields
    if reader.at("#spirv.target_env"):
        text = str(reader.attribute())
        limit = re.search(r"\bmax_compute_workgroup_invocations\s*=\s*([0-9]{1,10})\b", text)
        fields = TargetFields(
            "spirv", "", {"max_threads_per_block": int(limit[1])} if limit else {}
        )
    else:
        fields = _GRAMMAR.parse(reader, "target", _Builder(reader))
    if not reader.at_end:
        raise reader.error("unexpected text after the target")
    return fields


class _Builder:
    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader

    def read_attribute(self) -> Attribute:
        return self._reader.attribute()

    def parameter(self, _: int, name: Token, value: Attribute) -> tuple[Token, object]:
        if isinstance(value, IntegerAttr):
            return name, bool(value.value) if value.type is i1 else value.value
        return name, value.value if isinstance(value, StringAttr) else value

    def parameters(self, _: int, *pairs: tuple[Token, object] | None) -> list[Any]:
        return [pair for pair in pairs if pair]

    def target(self, _: int, name: Token, pairs: list[tuple[Token, Any]] | None) -> TargetFields:
        form = _FORMS[name[1]]
        given: dict[str, Any] = {}
        for key, value in pairs or ():
            wanted = form.parameters.get(key[1])
            if wanted is None or key[1] in given:
                message = f"duplicate or unknown struct parameter name: {key[1]}"
                raise self._reader.error(message, key.start(), hint=", ".join(form.parameters))
            if type(value) is not wanted:
                raise self._reader.error(f"'{key[1]}' must be {_KIND_NAMES[wanted]}", key.start())
            given[key[1]] = value
        _check_values(given)
        chip = given.pop("chip", form.default_chip)
        if form.kind == "cuda" and given.get("verifyTarget", True):
            _check_nvidia_chip(chip)
        return TargetFields(form.kind, chip, given)


def _check_values(given: dict[str, Any]) -> None:
    if not 0 <= given.get("O", 0) <= 3:
        raise Error("the optimization level must be a number between 0 and 3")
    for name in ("triple", "chip"):
        if given.get(name) == "":
            raise Error(f"the target {name} cannot be empty")
    if not all(isinstance(item, StringAttr) for item in given.get("link", ())):
        raise Error("all the elements in the 'link' array must be strings")


def _check_nvidia_chip(chip: str) -> None:
    """Only the leading digits count, since mlir-opt takes any suffix."""
    version = re.match(r"sm_([0-9]{1,9})", chip)
    if not version or int(version[1]) < _OLDEST_SM_VERSION:
        raise Error(f"the chip must be sm_{_OLDEST_SM_VERSION} or later, unlike '{chip}'")
