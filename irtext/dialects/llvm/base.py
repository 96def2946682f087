"""The dialect object that the modules of this package add to."""

from irtext.ir.registry import Dialect

dialect = Dialect("llvm", partial=True)
