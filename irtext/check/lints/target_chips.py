"""Ops that the chips named by their `gpu.module` lack."""

from irtext.check.linting import Findings, LintedChunk, lint


@lint("unsupported-on-chip", "A target of a GPU module cannot run one of its ops")
def unsupported_on_chip(chunk: LintedChunk) -> Findings:
    """It fails only in the backend or on the device. Choose a later chip, or another op."""
    if not chunk.gpu_ops:
        return
    from irtext.gpu.requirements import TargetsInReach, unmet_needs  # slow to import

    targets = TargetsInReach()
    for op in chunk.gpu_ops:
        for target, reason in unmet_needs(op, targets):
            message, span = f"{target} cannot run '{op.name}'", chunk.name_span(op)
            yield chunk.warning(message, reason, span, subject=f"{op.name} on {target}")
