"""Block maps that do not give each element one place."""

from collections import Counter

from irtext.check.linting import Suspicions, for_each_encoding, lint
from irtext.sparse.encoding import Encoding
from irtext.sparse.maps import block_placements


@lint("omitted-dimension", "A block map leaves a dimension out")
@for_each_encoding
def omitted_dimension(encoding: Encoding) -> Suspicions:
    """Elements would overwrite each other. Give the dimension a level."""
    placements = block_placements(encoding.dim_to_lvl)
    for dim in range(encoding.dim_rank):
        if placements and dim not in placements:
            message = f"no level of the block map stores dimension {dim}"
            yield message, "elements that differ only in that dimension share one place"


@lint("repeated-mod", "A block map has the same 'mod' twice")
@for_each_encoding
def repeated_mod(encoding: Encoding) -> Suspicions:
    """The second level tells nothing new, and multiplies the storage. Remove it."""
    if block_placements(encoding.dim_to_lvl):
        for expr, count in Counter(encoding.dim_to_lvl.results).items():
            if count > 1:
                yield f"the block map has {expr} on {count} levels", "one of them is enough"
