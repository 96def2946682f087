"""The dialect, and the interface that its own rules ask for."""

from irtext.ir.interfaces import Interface
from irtext.ir.registry import Dialect

dialect = Dialect("torch")

INITIALIZES = Interface("AllowedInModuleInitializer")
"""It may stand in a `torch.global_slot.module_initializer`."""
