"""Adds the compiled grammar tables to the wheel. All else is in pyproject.toml."""

import importlib
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithTables(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:  # a checkout's grammars change, so it uses the user's cache
            ship_all_tables(Path(self.build_lib))


def ship_all_tables(root):
    sys.path.insert(0, str(root))
    sys.dont_write_bytecode = True
    from irtext.syntax.grammar import Grammar

    for file in sorted(root.glob("irtext/**/*.py")):
        # Importing every module would need the optional packages.
        if b"= Grammar(" in file.read_bytes():
            name = ".".join(file.relative_to(root).with_suffix("").parts)
            for value in vars(importlib.import_module(name)).values():
                if isinstance(value, Grammar):
                    value.ship_tables()


setup(cmdclass={"build_py": BuildWithTables})
