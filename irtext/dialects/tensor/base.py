"""The dialect on which the package's other modules declare their ops."""

from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import Shape, spell_sizes
from irtext.dialects.common.index_lists import INDEX_LIST
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("tensor", directives=INDEX_LIST)


def quote_tensor(shape: Shape, element: Type, encoding: Attribute | None = None) -> str:
    """An expected type, for a message. It is not built, since it may not be a valid one."""
    return f"'tensor<{spell_sizes(shape)}{element}{'' if encoding is None else f', {encoding}'}>'"
