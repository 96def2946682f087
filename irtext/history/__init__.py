"""What LLVM's releases changed. `irtext upgrade`, its manual and the hints all come from here.

Projects follow LLVM's main branch, so a few of the old names lived only between two releases.
"""

from __future__ import annotations

import re
from collections import defaultdict

from irtext.diagnostics import Error
from irtext.history import basics, kernels, models, targets
from irtext.history.change import Change
from irtext.history.meanings import MEANINGS

__all__ = ["CHANGES", "FORMER_DIALECTS", "MEANINGS", "SUBJECTS", "TODAY", "Change"]

TODAY = 22
_OLDEST = 13

SUBJECTS: dict[str, list[Change]] = {
    "Types and attributes": basics.SPELLINGS,
    "`std`, `func`, `arith` and `math`": basics.STANDARD,
    "`scf` and `affine`": basics.LOOPS,
    "`tensor`, `memref` and `bufferization`": basics.TENSORS_AND_MEMREFS,
    "`linalg`": kernels.LINALG,
    "`vector`": kernels.VECTORS,
    "`sparse_tensor`": kernels.SPARSE,
    "`gpu`": targets.GPU,
    "`llvm`": targets.LLVM,
    "`tosa`": models.TOSA,
    "`stablehlo` and `chlo`": models.STABLEHLO,
    "The generic form": targets.GENERIC_FORM,
    "Same text, other meaning": MEANINGS,
}
CHANGES = tuple(change for changes in SUBJECTS.values() for change in changes)

FORMER_DIALECTS: dict[str, tuple[int, str | None]] = {
    "avx512": (13, "x86vector"),
    "spv": (16, "spirv"),
    "polynomial": (21, None),
    "mesh": (22, "shard"),
}
"""The first release without each of these dialects, and its new name if it has one."""

MERGED_INTO = frozenset(
    [
        "bufferization.materialize_in_destination",
        "linalg.batch_matmul",
        "linalg.contract",
        "linalg.elementwise",
        "linalg.matmul",
        "sparse_tensor.sort",
        "tensor.insert",
        "tosa.reshape",
        "vector.broadcast",
        "vector.extract",
        "vector.insert",
    ]
)
"""Successors that also stand for other ops, so that a `CHECK-NOT` of one would forbid too much."""

_ADVICE = "; run irtext upgrade"
_by_op: defaultdict[str, list[Change]] = defaultdict(list)
for _change in CHANGES:
    for _name in _change.ops:
        _by_op[_name].append(_change)


def check_release(release: object) -> None:
    if type(release) is not int or not _OLDEST <= release <= TODAY:
        raise Error(
            f"the release to upgrade from must be a number from {_OLDEST} to {TODAY}, "
            f"not {release!a}"
        )


def fate_of_dialect(name: str) -> str:
    release, successor = FORMER_DIALECTS[name]
    if successor:
        return f"LLVM {release} renamed the dialect '{name}' to '{successor}'"
    return f"LLVM {release} removed the dialect '{name}'"


def old_name(written: str) -> str:
    """The table's name for an op. One without a prefix belonged to `std`, if not to `builtin`."""
    return written if "." in written or written in _by_op else f"std.{written}"


def changes_to(name: str) -> list[Change]:
    return _by_op.get(name, [])


def hint_for_old_name(name: str) -> str | None:
    """Help for an op that does not exist, if it once did."""
    for change in changes_to(name):
        successor, summary = change.ops[name], change.plain_summary
        if successor is None:
            return f"LLVM {change.release} removed it: {summary}{_ADVICE if change.rule else ''}"
        if successor != name:
            return f"it is now '{successor}'{f' ({summary})' if summary else ''}{_ADVICE}"
    return None


def hint_for_old_syntax(written: str, text: str, offset: int) -> str | None:
    """Help for an op that cannot be read, if what follows its name at `offset` once could."""
    name = old_name(written)
    for change in changes_to(name):
        if change.pattern and re.compile(change.pattern).match(text, offset):
            news = f"'{name}' changed in LLVM {change.release}: {change.plain_summary}{_ADVICE}"
            return hint_for_old_name(name) or news
    return None
