"""Level types that mlir-opt accepts where they cannot work."""

from itertools import pairwise

from irtext.check.linting import Suspicions, for_each_encoding, lint
from irtext.core.values.affine_expr import MOD, split_constant
from irtext.sparse.encoding import Encoding


@lint("singleton-under-unique", "A singleton level lies directly under a unique one")
@for_each_encoding
def singleton_under_unique(encoding: Encoding) -> Suspicions:
    """A singleton stores one coordinate per parent entry, so the parent must be able to repeat."""
    for at, (above, level) in enumerate(pairwise(encoding.lvl_types), 1):
        if level.is_singleton and above.is_unique:
            message = f"singleton level {at} lies under a unique level"
            yield message, f"it holds one element per parent: make level {at - 1} nonunique"


@lint("empty-structured", "A structured level keeps no entries")
@for_each_encoding
def empty_structured(encoding: Encoding) -> Suspicions:
    """`structured[0, m]` drops all data. The count of kept elements comes first, as in [2, 4]."""
    for level in encoding.lvl_types:
        if level.is_structured and not level.n:
            yield f"{level} stores no elements", "n of every m elements are stored"


@lint("misplaced-structured", "A structured[n, m] level is not 'd mod m'")
@for_each_encoding
def misplaced_structured(encoding: Encoding) -> Suspicions:
    """`structured[n, m]` picks from a block of m, and only `d mod m` runs within such a block."""
    for at, level in enumerate(encoding.lvl_types):
        remainder = split_constant(encoding.dim_to_lvl.results[at], MOD)
        if level.is_structured and level.m and (not remainder or remainder[1] != level.m):
            message = f"{level} is on level {at}, which is not a dimension mod {level.m}"
            hint = f"end with (..., j floordiv {level.m} : dense, j mod {level.m} : {level})"
            yield message, hint
