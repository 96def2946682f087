"""Constant buffers of `sparse_tensor.assemble` that are no tensor of its type."""

from importlib.util import find_spec

from irtext.check.linting import Findings, LintedChunk, lint


@lint("invalid-buffers", "The constant buffers of an assemble contradict its encoding")
def invalid_buffers(chunk: LintedChunk) -> Findings:
    """MLIR trusts them, so kernels skip entries or read out of bounds. `pack` makes right ones."""
    for op in chunk.sound_ops("sparse_tensor.assemble"):
        if find_spec("numpy") and find_spec("ml_dtypes"):
            from irtext.sparse.constants import assembly_fault

            if fault := assembly_fault(op):
                hint = "irtext.sparse.pack makes the buffers of an encoding from an array"
                yield chunk.warning(fault, hint, chunk.name_span(op))
