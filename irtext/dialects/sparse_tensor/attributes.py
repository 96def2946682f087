"""The dialect's attributes, and the constraints that its ops put on theirs."""

from __future__ import annotations

from attrs import evolve

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.values.spelling import Speller
from irtext.dialects.common.attributes import INDEX_ATTR, dialect_attribute
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.sparse_tensor.base import dialect
from irtext.sparse.encoding import Encoding
from irtext.sparse.reader import read_encoding, read_slice
from irtext.syntax.reading.values import ValueReader


def _declare_keywords(mnemonic: str, description: str, *cases: str) -> AttributeConstraint:
    enumeration = Enumeration(dialect, mnemonic, cases, brackets=False)
    return evolve(enumeration.constraint, description=description)


def read_short_encoding(reader: ValueReader) -> Encoding:
    """An encoding in a place where `#sparse_tensor.encoding` may be left out."""
    return reader.attribute_of_kind(Encoding) if reader.at("#") else read_encoding(reader)


def spell_short_encoding(encoding: Encoding, speller: Speller) -> str:
    """Its alias, or else its `<{...}>` alone."""
    return speller.text(encoding).removeprefix("#sparse_tensor.encoding")


dialect.attribute("encoding", read_encoding)
dialect.attribute("slice", read_slice)

ENCODING = dialect_attribute(
    "sparse tensor encoding",
    lambda value: isinstance(value, Encoding),
    read_encoding,
    spell_short_encoding,
)
LEVEL = evolve(INDEX_ATTR, description="level attribute")
DIMENSION = evolve(INDEX_ATTR, description="dimension attribute")
SPECIFIER_KIND = _declare_keywords(
    "kind",
    "sparse tensor storage specifier kind",
    *("lvl_sz", "pos_mem_sz", "crd_mem_sz", "val_mem_sz", "dim_offset", "dim_stride"),
)
SORT_ALGORITHM = _declare_keywords(
    "SparseTensorSortAlgorithm",
    "sparse tensor sort algorithm",
    *("hybrid_quick_sort", "insertion_sort_stable", "quick_sort", "heap_sort"),
)
DIRECTION = _declare_keywords(
    "CrdTransDirection",
    "sparse tensor coordinate translation direction",
    *("dim_to_lvl", "lvl_to_dim"),
)
