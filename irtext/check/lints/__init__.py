"""The warnings of `irtext check`: what is legal, or cannot be known, but may be a mistake."""

from importlib import import_module

from irtext.check.linting import Lint

# Every check imports all of these, so each leaves a slow import until it has something to judge.
_FILES = (
    "sparse_shapes",
    "sparsifier",
    "level_types",
    "block_maps",
    "assembled_buffers",
    "target_chips",
    "sparse_operands",
    "repeated_key",
    "infinite_literal",
    "output_shape",
    "unknown_names",
    "missing_resource",
    "dead_checks",
)
LINTS = {
    each.name: each
    for file in _FILES
    for each in vars(import_module(f"{__name__}.{file}")).values()
    if isinstance(each, Lint)
}
