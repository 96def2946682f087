"""The dialect's attributes, and the constraints that its ops put on theirs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from irtext.dialects.common.attributes import INDEX_ATTR, dialect_attribute
from irtext.dialects.sparse_tensor.base import dialect
from irtext.ir.constraints import AttributeConstraint
from irtext.ir.nodes import Attribute
from irtext.ir.spelling import Speller
from irtext.sparse.encoding import Encoding
from irtext.sparse.reader import read_encoding, read_slice

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader


@frozen(eq=False, repr=False)
class Keyword(Attribute):
    """`#sparse_tensor<kind lvl_sz>`: one case of the enumeration that `mnemonic` names."""

    mnemonic: str
    value: str

    def spell_parameters(self, speller: Speller) -> str:
        return f" {self.value}"

    def spell(self, speller: Speller) -> str:
        return f"#sparse_tensor<{self.mnemonic} {self.value}>"


def _declare_keywords(mnemonic: str, description: str, *cases: str) -> AttributeConstraint:
    def read(reader: ValueReader) -> Keyword:
        start = reader.pos
        case = reader.optional_keyword() or reader.optional_string()
        if case is None or case not in cases:
            raise reader.error(f"expected {description} to be one of: {', '.join(cases)}", start)
        return Keyword(mnemonic, case)

    dialect.attribute(mnemonic, read)
    return AttributeConstraint(
        description,
        lambda value: isinstance(value, Keyword) and value.mnemonic == mnemonic,
        lambda reader: reader.attribute() if reader.at("#") else read(reader),
        Keyword.spell_parameters,
    )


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
