"""What people call the common encodings."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from attrs import evolve

from irtext.core.values.affine import AffineMap
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding
from irtext.sparse.levels import LevelType
from irtext.sparse.maps import LevelSource, invert, level_sources

FORMAT_NAMES = ("CSR", "CSC", "DCSR", "DCSC", "COO", "CSF", "BSR", "NV_24")
"""Those that `encoding_named` takes and that could name an alias."""

_MATRICES = {
    "dc": ("CSR", "compressed sparse {}"),
    "cc": ("DCSR", "doubly compressed sparse {}"),
    "cd": ("sparse {}", "each one that is not empty is stored in full"),
}


def encoding_named(name: str, rank: int | None = None) -> Encoding | None:
    """The encoding that goes by a name such as `CSR`, `BSR 4x4` or `2:4`, in either case.

    COO and CSF take any `rank`.
    """
    name = name.strip().upper()
    if blocks := re.fullmatch(r"BSR(?:[ _]?([0-9]{1,6})X([0-9]{1,6}))?", name):
        return Encoding.bsr(*map(int, blocks.groups("2")))
    if group := re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3})", name.replace("NV_24", "2:4")):
        return Encoding.n_out_of_m(*map(int, group.groups()))
    plain: dict[str, Callable[[], Encoding]] = {
        "CSR": Encoding.csr,
        "CSC": Encoding.csc,
        "DCSR": Encoding.dcsr,
        "DCSC": lambda: evolve(Encoding.dcsr(), dim_to_lvl=AffineMap.permutation([1, 0])),
        "COO": lambda: Encoding.coo(rank or 2),
        "CSF": lambda: Encoding.csf(rank or 3),
    }
    return plain[name]() if name in plain else None


def required_encoding(name: str, rank: int) -> Encoding:
    if encoding := encoding_named(name, rank):
        return encoding
    hint = "use CSR, CSC, DCSR, DCSC, COO, CSF, blocks such as BSR4x4, or groups such as 2:4"
    raise Error(f"no format has the name '{name}'", hint=hint)


def common_name(encoding: Encoding) -> tuple[str, str]:
    """A short name, such as `CSR`, and what it stands for."""
    batch = encoding.batch_rank
    levels = encoding.lvl_types[batch:]
    sources = [each for each in level_sources(encoding.dim_to_lvl)[batch:] if each]
    inverse = invert(encoding.dim_to_lvl)
    named = _name(levels, sources) if inverse and None not in inverse else None
    if named is None:
        return "custom", "this format has no common name"
    adjectives = {
        "batched": batch,
        "loose": any(level.is_loose_compressed for level in levels),
        "unordered": any(level.nonordered for level in levels),
    }
    words = [word for word, applies in adjectives.items() if applies]
    suffix = ["slice"] if encoding.dim_slices else []
    return " ".join([*words, named[0], *suffix]), named[1]


def _letter(level: LevelType) -> str:
    """d for dense, c for compressed, s for singleton; capitals are nonunique."""
    letter = "d" if level.is_dense else "c" if level.has_positions else "s"
    return letter.upper() if level.nonunique else letter


def _name(levels: Sequence[LevelType], sources: Sequence[LevelSource]) -> tuple[str, str] | None:
    if levels and levels[-1].is_structured:
        n, m = levels[-1].n, levels[-1].m
        return f"{n}:{m}", f"structured sparsity, {n} stored of every {m} elements"
    letters = "".join(map(_letter, levels))
    if set(letters) <= {"d"}:
        return "dense", "every element is stored"
    outer = [source for source in sources if not source.is_inner]
    if len(outer) == len(sources):
        return _plain_name(letters, outer, soa=levels[-1].soa)
    if letters != "dc".ljust(len(letters), "d") or list(sources[:2]) != outer:
        return None
    sides = "x".join(str(source.block) for source in sorted(outer))
    if outer[0].dim < outer[1].dim:
        return f"BSR {sides}", "block sparse rows"
    return f"BSC {sides}", "block sparse columns"


def _plain_name(letters: str, sources: Sequence[LevelSource], soa: bool) -> tuple[str, str] | None:
    if letters == "c":
        return "sparse vector", "the coordinates and values of the non-zeros"
    if letters.lower() == "c".ljust(len(letters), "s") and (letters[:-1] or letters).isupper():
        return (
            "COO",
            f"a list of coordinates, {'a buffer for each level' if soa else 'interleaved'}",
        )
    if letters in _MATRICES:
        name, meaning = _MATRICES[letters]
        if sources[0].dim < sources[1].dim:
            return name.format("rows"), meaning.format("rows")
        return name.replace("SR", "SC").format("columns"), meaning.format("columns")
    return ("CSF", "compressed sparse fibres") if set(letters) == {"c"} else None
