"""The syntax that releases after LLVM 22 have given to ops that irtext knows."""

import re
from functools import cache

_LATER_SYNTAX = {
    r"llvm\.(?:load|store)": r"<(?:alignment|volatile_|nontemporal|invariant)\b",
    r"llvm\.intr\.masked\.\w+": r"\), *alignment *\(",
    r"llvm\.[\w.]+": r" fastmath<",
    r"gpu\.barrier": r" (?:memfence *\[|scope *<)",
    r"gpu\.subgroup_mma_(?:load|store)_matrix": r"\] *leadDimension [0-9]",
    r"nvgpu\.mma(?:\.sp)?\.sync": r"\) *mmaShape *=",
    r"nvgpu\.ldmatrix": r"\] *numTiles *=",
    r"nvgpu\.device_async_copy": r" bypassL1 *:",
    r"memref\.(?:alloca?|global)": r"[^{,] alignment *= *[0-9]+ *(?:[:{]|$|loc\()",
    r"vector\.(?:extract|insert)_strided_slice": r"%\S+ offsets *= *\[",
    r"vector\.scan": r"%\S+ reduction_dim *=",
    r"affine\.(?:de)?linearize_index": r"\) *: *vector<",
    r"#gpu\.address_space": r"(?<=space)<constant>",
}
"""For the names of some ops and attributes, what the rest of their first line then holds."""
_LONGEST_LINE = 100_000


def has_later_syntax(text: str, name_start: int) -> bool:
    """Whether what is named there is written as a later release is known to write it."""
    return _pattern().match(text, name_start, name_start + _LONGEST_LINE) is not None


@cache
def _pattern() -> re.Pattern[str]:
    forms = (rf"{name}(?![\w.]).*?{sign}" for name, sign in _LATER_SYNTAX.items())
    return re.compile("|".join(forms), re.MULTILINE)
