"""Constant buffers of `sparse_tensor.assemble` that are no tensor of its type."""

from importlib.util import find_spec

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation


@lint("invalid-buffers", "The constant buffers of an assemble contradict its encoding")
def invalid_buffers(chunk: LintedChunk) -> Findings:
    """MLIR trusts them, so kernels skip entries or read out of bounds. `pack` makes right ones."""
    for op in chunk.sound_ops("sparse_tensor.assemble"):
        if find_spec("numpy") and find_spec("ml_dtypes"):
            from irtext.sparse.constants import assembly_fault

            if fault := assembly_fault(op):
                hint = "irtext.sparse.pack makes the buffers of an encoding from an array"
                yield chunk.warning(fault, hint, chunk.name_span(op))
        elif _starts_with_a_constant(op):
            yield chunk.warning(
                "these buffers were not checked, since that needs NumPy and ml_dtypes",
                'in irtext\'s source folder, run: pip install ".[arrays]"',
                chunk.name_span(op),
                subject=op.name,
                counted_as="such ops",
            )


def _starts_with_a_constant(assemble: Operation) -> bool:
    """The buffers are checked in order, as far as they are constants."""
    op = assemble.operands[0].defining_op
    while op and op.name == "tensor.cast" and op.operands:
        op = op.operands[0].defining_op
    return op is not None and op.has_trait(Trait.CONSTANT)
