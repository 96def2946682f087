"""`iterator_types`, which says of each loop of a nest whether it is parallel or a reduction."""

from __future__ import annotations

from functools import lru_cache

from irtext.core.declarations.dialect import Dialect
from irtext.core.values.attributes import ArrayAttr, StringAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import array_of
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


class IteratorTypes:
    """Declares `#dialect.iterator_type`. A custom form writes a list of them as strings."""

    def __init__(self, dialect: Dialect) -> None:
        enumeration = Enumeration(dialect, "iterator_type", ["parallel", "reduction"])
        self.constraint = array_of("Iterator type should be an enum.", enumeration.constraint)
        self._by_name: dict[Attribute, Attribute] = {
            StringAttr(case): enumeration(case) for case in enumeration.cases
        }
        self._from_names = lru_cache(256)(self._look_up)

    def convert(self, reader: Reader, draft: Draft, start: int, blame: int) -> None:
        """Replace the strings in the dictionary read at `start`. `blame` is for a wrong one."""
        names = draft.attributes.get("iterator_types")
        if not isinstance(names, ArrayAttr):
            raise reader.error('expected "iterator_types" array attribute', start)
        try:
            draft.attributes["iterator_types"] = self._from_names(names)
        except Error as error:
            raise error.placed(reader.source, blame) from None

    def _look_up(self, names: ArrayAttr) -> ArrayAttr:
        for name in names:
            if name not in self._by_name:
                found = name.value if isinstance(name, StringAttr) else name
                hint = 'use "parallel" or "reduction"'
                raise Error(f"unexpected iterator_type ({found})", hint=hint)
        return ArrayAttr([self._by_name[name] for name in names])


def iterator_names(iterators: ArrayAttr) -> list[str]:
    return [each.value for each in iterators if isinstance(each, EnumAttr)]
