"""The warnings of `irtext check`: what is legal, or cannot be known, but may be a mistake."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module

from attrs import evolve

from irtext.check.linting import Finding, Lint, LintedChunk

# Every check imports all of these, so each leaves a slow import until it has something to judge.
_FILES = (
    "sparse_shapes",
    "level_types",
    "block_maps",
    "target_chips",
    "sparse_operands",
    "repeated_key",
    "infinite_literal",
    "output_shape",
    "unknown_names",
    "missing_resource",
)
LINTS = {
    each.name: each
    for file in _FILES
    for each in vars(import_module(f"{__name__}.{file}")).values()
    if isinstance(each, Lint)
}


def findings(chunk: LintedChunk) -> Iterator[Finding]:
    for name, lint in LINTS.items():
        yield from (evolve(each, lint=name) for each in lint.search(chunk))


def without_repeats(warnings: Sequence[Finding]) -> Iterator[Finding]:
    counts = Counter((each.lint, each.subject) for each in warnings)
    for warning in warnings:
        count = counts.pop((warning.lint, warning.subject), 0) if warning.subject else 1
        if count > 1:
            message = f"{warning.diagnostic.message} ({count} times in this chunk)"
            yield evolve(warning, diagnostic=evolve(warning.diagnostic, message=message))
        elif count:
            yield warning
