"""The pieces of `shard`."""

from irtext.core.declarations.definition import Directive
from irtext.core.values.types import i16
from irtext.dialects.imported.cpp_replacements import Pieces
from irtext.syntax.formats.parameters import dense_array, list_of

_AXES = list_of(dense_array(i16), "[]")

_NAMED_AFTER_THE_OP = """
    all_gather all_reduce all_slice all_to_all broadcast gather grid_shape recv reduce
    reduce_scatter scatter send shard_shape sharding shift
"""
_RESULT_NAMES = {
    **{name: name for name in _NAMED_AFTER_THE_OP.split()},
    "process_linear_index": "proc_linear_idx",
    "process_multi_index": "proc_linear_idx",
    "shard": "sharding_annotated",
}

PIECES = Pieces(
    ops={
        **{op: {"result_names": name} for op, name in _RESULT_NAMES.items()},
        "neighbors_linear_indices": {
            "result_names": lambda op: ["down_linear_idx", "up_linear_idx"]
        },
    },
    values={"#axisarray": Directive(_AXES.read, lambda speller, axes: _AXES.spell(axes, speller))},
)
