"""The `complex` dialect."""

from irtext.ir.registry import Dialect
from irtext.syntax.complex_number import read_complex_number

dialect = Dialect("complex", partial=True)
dialect.attribute("number", read_complex_number)
