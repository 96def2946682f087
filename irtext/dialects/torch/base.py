"""The dialect, and the interface that its own rules ask for."""

from irtext.core.context.registry import Dialect
from irtext.core.interfaces import Interface

dialect = Dialect("torch")

INITIALIZES = Interface("AllowedInModuleInitializer")
"""It may stand in a `torch.global_slot.module_initializer`."""
