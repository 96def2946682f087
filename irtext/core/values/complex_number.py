"""`#complex.number`, which lives here because sparse encodings hold such values."""

from __future__ import annotations

from attrs import frozen

from irtext.core.values.attributes import FloatAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller
from irtext.core.values.types import ComplexType, FloatType, f64
from irtext.diagnostics import Error


@frozen(eq=False, repr=False)
class ComplexNumberAttr(Attribute):
    """`#complex.number<:f32 1.0, 2.0>`. `ComplexNumberAttr.of(1 + 2j, f32)` makes one."""

    real: FloatAttr
    imag: FloatAttr

    dialect = "complex"

    @classmethod
    def of(cls, value: complex, element_type: FloatType = f64) -> ComplexNumberAttr:
        """The nearest value whose parts have that type."""
        return cls(FloatAttr.of(value.real, element_type), FloatAttr.of(value.imag, element_type))

    @property
    def value(self) -> complex:
        """The nearest Python complex number."""
        return complex(self.real.value, self.imag.value)

    @property
    def type(self) -> ComplexType:
        return ComplexType(self.real.type)

    def validate(self) -> None:
        if self.real.type is not self.imag.type:
            raise Error("the real and the imaginary part must have the same type")

    def spell_parameters(self, speller: Speller) -> str:
        return f"<:{speller.text(self.real.type)} {self.real.literal}, {self.imag.literal}>"

    def spell(self, speller: Speller) -> str:
        return f"#complex.number{self.spell_parameters(speller)} : {speller.text(self.type)}"
