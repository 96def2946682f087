"""Read, verify and print MLIR text with sparse tensors."""

from irtext.api import parse, parse_attribute, parse_file, parse_type, to_bytecode, to_text, verify
from irtext.core.context.registry import Context
from irtext.diagnostics import Diagnostic, Error

__version__ = "0.1.0"

__all__ = [
    "Context",
    "Diagnostic",
    "Error",
    "parse",
    "parse_attribute",
    "parse_file",
    "parse_type",
    "to_bytecode",
    "to_text",
    "verify",
]
