"""The binary form of the builtin dialect."""

from irtext.bytecode.builtin_reading import ATTRIBUTES, TYPES
from irtext.bytecode.builtin_writing import write_builtin
from irtext.bytecode.encoding import Encoding

ENCODING = Encoding(attributes=ATTRIBUTES, types=TYPES, write=write_builtin)
