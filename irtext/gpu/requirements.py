"""Whether the chips that a module is compiled for can run its ops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbols_in
from irtext.core.values.attributes import ArrayAttr, SymbolRefAttr
from irtext.diagnostics import Error
from irtext.dialects.common.devices import NEEDS_CHIP, Need, NvidiaChips, Vendor, sm_version
from irtext.gpu.sparsity import check_structured_sparsity
from irtext.gpu.targets import Target

_VENDORS = {"cuda": "NVIDIA", "rocm": "AMD"}
_CALLS_OF_THE_HOST = ("gpu.launch_func", "gpu.create_2to4_spmat")
"""Any other op outside a `gpu.module` may yet be outlined for any target."""


class TargetsInReach:
    """Finds the targets that an op has to run on. The tree must not change meanwhile."""

    def __init__(self) -> None:
        self._by_module: dict[Operation, dict[str, list[Target]]] = {}

    def of(self, op: Operation) -> list[Target]:
        """Those of its `gpu.module`. For the host: of the kernel that it launches, or of all."""
        around = list(op.ancestors())
        for scope in around:
            if scope.name == "gpu.module":
                return _listed_by(scope)
        host = next((scope for scope in around if scope.name == "builtin.module"), None)
        if host is None or op.name not in _CALLS_OF_THE_HOST:
            return []
        if host not in self._by_module:
            self._by_module[host] = {name: _listed_by(each) for name, each in symbols_in(host)}
        containers, kernel = self._by_module[host], op.attributes.get("kernel")
        if isinstance(kernel, SymbolRefAttr):
            return containers.get(kernel.root, [])
        return list(dict.fromkeys(each for targets in containers.values() for each in targets))


def _listed_by(container: Operation) -> list[Target]:
    key = {"gpu.module": "targets", "gpu.binary": "objects"}.get(container.name, "")
    entries = container.attributes.get(key)
    targets = []
    for entry in entries if isinstance(entries, ArrayAttr) else ():
        with suppress(Error):  # of another kind of device, or one that no compiler takes
            targets.append(Target.from_attribute(getattr(entry, "target", entry)))
    return targets


def unmet_needs(op: Operation, targets: TargetsInReach) -> Iterator[tuple[Target, str]]:
    """Each target that is known not to run this verified op, with the reason."""
    needs = NEEDS_CHIP.behaviour_of(op)
    for target in targets.of(op) if needs else ():
        if reason := next(filter(None, (_lack(target, need) for need in needs(op))), None):
            yield target, reason


def _lack(target: Target, need: Need) -> str | None:
    if isinstance(need, Vendor):
        return None if target.kind == need.kind else f"it needs an {_VENDORS[need.kind]} chip"
    if isinstance(need, NvidiaChips):
        is_known = target.kind == "cuda" and sm_version(target.arch) is not None
        return f"it needs {need}" if is_known and not need.include(target.arch) else None
    verdict = check_structured_sparsity(target, need.element, need.n, need.m)
    return verdict.reason if verdict.supported is False else None
