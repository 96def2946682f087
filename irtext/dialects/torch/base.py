"""The dialect, and the interface that its own rules ask for."""

from irtext.core.interfaces import Interface
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("torch")

INITIALIZES = Interface("AllowedInModuleInitializer")
"""It may stand in a `torch.global_slot.module_initializer`."""
