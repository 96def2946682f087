"""`Target`: the kind of device, its architecture and its limits."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from operator import index as as_integer
from types import MappingProxyType
from typing import Any, SupportsIndex

from attrs import field, frozen

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error, Source
from irtext.dialects.common.devices import GPU_TARGET, OLDEST_SM_VERSION, check_target, sm_version
from irtext.gpu import spirv
from irtext.syntax.formats.declaring import parameters_of
from irtext.syntax.reading.values import ValueReader

_NAMED_KINDS = ("cuda", "rocm", "metal", "opencl", "vulkan", "webgpu", "spirv", "xevm", "llvm")
_LIMIT_NAMES = ("max_threads_per_block", "max_num_threads")
_SM_VERSION = "([0-9]{1,9})[af]?"
_GFX_VERSION = "[0-9]{1,2}(?:[0-9a-f]{2}|(?:-[0-9])?-generic)"
_CHIPS = {"cuda": f"sm_{_SM_VERSION}", "rocm": f"gfx{_GFX_VERSION}(?::[a-z]+[-+])*"}
_names_before_equals = re.compile(r"[<,]\s*(\w+)\s*=").findall


def _kind_of_chip(name: str) -> str | None:
    return next((kind for kind, chips in _CHIPS.items() if re.fullmatch(chips, name)), None)


def _is_count(value: object) -> bool:
    return isinstance(value, SupportsIndex) and value is not True and as_integer(value) > 0


def _as_arch(arch: str | None) -> str:
    return arch or ""


def _read_only(attributes: Mapping[str, Any] | None) -> Mapping[str, Any]:
    return MappingProxyType(dict(attributes or {}))


def _check_usable(kind: str, chip: str, stated: Mapping[str, Any]) -> None:
    """mlir-opt reads some targets that it cannot compile for."""
    check_target(stated.get("O", 0), stated.get("triple", kind), chip, stated.get("link"))
    is_checked = kind == "cuda" and stated.get("verifyTarget", True)
    if is_checked and (sm_version(chip) or 0) < OLDEST_SM_VERSION:
        raise Error(f"the chip must be sm_{OLDEST_SM_VERSION} or later, unlike '{chip}'")


@frozen
class Target:
    """A device: its `kind` (`cuda`, `rocm`, `metal` or any other name) and its `arch`.

    Among the `attributes`, `max_threads_per_block` or `max_num_threads` limits a block's size,
    and `max_block_size` its x, y and z.
    """

    kind: str
    arch: str = field(default="", converter=_as_arch)
    attributes: Mapping[str, Any] = field(default=None, converter=_read_only, hash=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.kind, str) or not isinstance(self.arch, str):
            raise TypeError("a target's kind and arch are strings")
        if _kind_of_chip(self.kind):
            raise Error(f"'{self.kind}' is a chip, not a kind", hint="use Target.parse")
        for name in _LIMIT_NAMES:
            limit = self.attributes.get(name)
            if limit is not None and not _is_count(limit):
                raise Error(f"{name} must be a positive integer, not {limit!r}")
        axes = self.attributes.get("max_block_size", (1, 1, 1))
        if not (isinstance(axes, Sequence) and len(axes) == 3 and all(map(_is_count, axes))):
            raise Error(f"max_block_size must be three positive integers, not {axes!r}")

    @classmethod
    def parse(cls, text: str) -> Target:
        """From a chip (`sm_80`, `gfx90a`), a kind (`metal`), or the text of a target attribute."""
        if not isinstance(text, str):
            raise TypeError(f"expected a target such as 'sm_80', not {type(text).__name__}")
        if text.lstrip().startswith("#"):
            reader = ValueReader(Source(text), allow_unregistered=True)
            attribute = reader.attribute()
            if not reader.at_end:
                raise reader.error("unexpected text after the target")
            return cls._of(attribute, written=_names_before_equals(text))
        if kind := _kind_of_chip(text):
            return cls(kind, text)
        if text in _NAMED_KINDS:
            return cls(text)
        raise Error(
            f"unknown target '{text}'",
            hint=f"use a chip such as sm_80 or gfx90a, or one of {', '.join(_NAMED_KINDS)}",
        )

    @classmethod
    def from_attribute(cls, attribute: Attribute) -> Target:
        """From `#nvvm.target`, `#rocdl.target`, `#xevm.target` or `#spirv.target_env`."""
        return cls._of(attribute)

    @classmethod
    def _of(cls, attribute: Attribute, written: Sequence[str] = ()) -> Target:
        """A parameter that has its default is left out, unless it was `written`."""
        if spirv.is_target_env(attribute):
            return cls("spirv", "", spirv.workgroup_limits(attribute))
        kind = GPU_TARGET.behaviour_of(attribute)
        if kind is None:
            raise Error("expected #nvvm.target, #rocdl.target, #xevm.target or #spirv.target_env")
        stated = {
            each.name: value
            for each in parameters_of(type(attribute))
            if getattr(attribute, each.field) is not None
            if (value := getattr(attribute, each.field)) != each.default
            or each.name in ("chip", *written)
        }
        chip = stated.pop("chip")
        _check_usable(kind, chip, stated)
        return cls(kind, chip, stated)

    @classmethod
    def of_module(cls, module: Operation) -> list[Target]:
        """The targets that a `gpu.module` lists."""
        if module.name != "gpu.module":
            raise module.error("is not a gpu.module, so it has no targets")
        targets = module.attributes.get("targets", ArrayAttr([]))
        if not isinstance(targets, ArrayAttr):
            raise module.error("requires 'targets' to be an array")
        return [cls.from_attribute(each) for each in targets]

    def __str__(self) -> str:
        return self.arch or self.kind

    def __repr__(self) -> str:
        attributes = f", {dict(self.attributes)}" if self.attributes else ""
        return f"Target({self.kind!r}, {self.arch!r}{attributes})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Target, (self.kind, self.arch, dict(self.attributes))


def as_target(target: Target | str) -> Target:
    return target if isinstance(target, Target) else Target.parse(target)


def max_threads_per_block(target: Target | str) -> int:
    """The target's own limit, or else 1024 for cuda and 256 for any other kind."""
    target = as_target(target)
    stated = (target.attributes.get(name) for name in _LIMIT_NAMES)
    return int(next(filter(None, stated), 1024 if target.kind == "cuda" else 256))


def get_sm_version(target: Target | str) -> int:
    """80 for cuda's `sm_80`, 90 for `sm_90a`, and -1 for any other kind or spelling."""
    target = as_target(target)
    version = re.fullmatch(f"(?:sm_)?{_SM_VERSION}", target.arch)
    return int(version[1]) if version and target.kind == "cuda" else -1
