"""MLIR text of any dialect, kept byte for byte and edited in place."""

from irtext.source.document import Document
from irtext.source.items import Alias, Occurrence, SourceOp, Span

__all__ = ["Alias", "Document", "Occurrence", "SourceOp", "Span"]
