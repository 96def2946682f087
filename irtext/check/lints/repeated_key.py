"""`crdWidth = 8, crdWidth = 16`."""

from irtext.check.linting import Findings, LintedChunk, lint
from irtext.source.encodings import encoding_entries
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import Cursor


@lint("repeated-key", "An encoding gives a key twice")
def repeated_key(chunk: LintedChunk) -> Findings:
    """mlir-opt silently takes the last value. Keep only one."""
    cursor = Cursor(chunk.read.source)
    for value, spans in chunk.sparse_values.items():
        for start, _ in spans if isinstance(value, Encoding) else ():
            seen = set()
            for entry in encoding_entries(cursor, start):
                if entry.key in seen:
                    message = f"the key {entry.key} is given more than once"
                    hint = "the last value wins; keep only one"
                    yield chunk.warning(message, hint, (entry.start, entry.end))
                seen.add(entry.key)
