"""MLIR text of any dialect, kept byte for byte and edited in place."""

from typing import TYPE_CHECKING

from irtext.extras import export_on_demand

if TYPE_CHECKING:
    from irtext.source.document import Document
    from irtext.source.items import Alias, Occurrence, SourceOp, Span

__all__ = ["Alias", "Document", "Occurrence", "SourceOp", "Span"]

# What only cuts a file into chunks needs no recording reader.
export_on_demand(__name__, {**dict.fromkeys(__all__, ".items"), "Document": ".document"})
