"""What the source needs in order to serve both builds: the pure one, and the one mypyc compiles.

`setup.py` lists the modules that are compiled, and docs/architecture.md has the rules for them.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    def mypyc_attr(**hints):
        """Only the compiler reads the hints, so they are not worth a dependency."""
        return lambda cls: cls


def running_build() -> str:
    """Either "compiled" or "pure". Importing irtext loads the extension, if there is one."""
    return "compiled" if "irtext.native__mypyc" in sys.modules else "pure"
