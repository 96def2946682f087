"""A `dense_resource` whose blob is not in the file."""

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.core.values.elements import DenseResourceElementsAttr
from irtext.core.values.mentions import MentionedResource
from irtext.core.values.opaque import is_opaque
from irtext.source.recording.dumps import is_an_inner_op


@lint("missing-resource", "A constant names a resource that has no data")
def missing_resource(chunk: LintedChunk) -> Findings:
    """A pass that needs the values fails. Add the blob, or mark the constant as elided."""
    resources = chunk.read.resources.values()
    missing = {each for each in resources if each.data is None and each.key != "__elided__"}
    if not missing:
        return
    record = chunk.record
    if is_an_inner_op(record):  # only a whole module is printed with its resources
        return
    faults = (fault.offset for fault in record.faults)
    if any(start <= at <= end for at in faults for start, end in record.metadata):
        return  # a section that cannot be read may well have the data
    for start, end, value in record.values:
        for user in [each for _, each in value.mentions] if is_opaque(value) else [value]:
            if not isinstance(user, DenseResourceElementsAttr | MentionedResource):
                continue
            if user.resource in missing:
                missing.remove(user.resource)
                message = f"the resource '{user.resource.key}' has no data"
                hint = "add it to the {-# ... #-} section, or write dense_resource<__elided__>"
                yield chunk.warning(message, hint, (start, end))
