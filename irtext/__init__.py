"""Read, verify and print MLIR text with sparse tensors."""

from typing import TYPE_CHECKING

from irtext.api import parse, parse_attribute, parse_file, parse_type, to_bytecode, to_text, verify
from irtext.core.context.registry import Context
from irtext.diagnostics import Diagnostic, Error
from irtext.extras import export_on_demand

if TYPE_CHECKING:
    from irtext.running import Kernel, run

__version__ = "0.2.0"

__all__ = [
    "Context",
    "Diagnostic",
    "Error",
    "Kernel",
    "parse",
    "parse_attribute",
    "parse_file",
    "parse_type",
    "run",
    "to_bytecode",
    "to_text",
    "verify",
]

export_on_demand(__name__, dict.fromkeys(["Kernel", "run"], ".running"))
