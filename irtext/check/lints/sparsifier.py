"""Valid encodings that MLIR's `--sparsifier` gets wrong in both of its modes."""

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.sparse.sparsifier import advice, sparsifier_faults


@lint("dense-under-nonunique", "A level other than a singleton lies directly under a nonunique one")
def dense_under_nonunique(chunk: LintedChunk) -> Findings:
    """MLIR reads only the first entry of a repeated coordinate. Make the upper level unique."""
    return _faults(chunk, "dense-under-nonunique")


@lint("misinverted-blocks", "MLIR infers a wrong inverse for a block map")
def misinverted_blocks(chunk: LintedChunk) -> Findings:
    """Conversions move values to other places. Cut only the last dimensions, or all of them."""
    return _faults(chunk, "misinverted-blocks")


@lint("only-batch-levels", "Every level is batch")
def only_batch_levels(chunk: LintedChunk) -> Findings:
    """Kernels read values out of bounds. Make the last level dense."""
    return _faults(chunk, "only-batch-levels")


@lint("singleton-needs-soa", "Interleaved coordinates follow a batch level, or are not last")
def singleton_needs_soa(chunk: LintedChunk) -> Findings:
    """No kernel compiles. Give each singleton a buffer of its own with `soa`."""
    return _faults(chunk, "singleton-needs-soa")


def _faults(chunk: LintedChunk, warning: str) -> Findings:
    for encoding, span in chunk.encodings:
        for fault in sparsifier_faults(encoding):
            if fault.warning == warning:
                yield chunk.warning(fault.message, advice(fault), span)
