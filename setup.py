"""Adds the grammars' tables and the builder's stub to the wheel.

With IRTEXT_COMPILE=1 it also compiles the hot modules. All else is in pyproject.toml.
"""

import importlib
import os
import shutil
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build import build
from setuptools.command.build_py import build_py

COMPILER = "mypy~=2.5.0"  # what mypyc accepts changes between releases
HOT_MODULES = {
    "irtext/dialects/common": "clauses function_rules functions regions rules",
    "irtext/dialects/linalg": "generic loops structured syntax",
    "irtext/dialects/scf": "branches loops",
    "irtext/core/declarations": "definition",
    "irtext/core/tree": "assembly operations symbols",
    "irtext/core/values": "fields float_digits interning",
    "irtext/syntax": "cursor expansion memo",
    "irtext/syntax/formats": "elements operands parts",
    "irtext/syntax/grammars": "grammar",
    "irtext/syntax/printing": "aliases naming printer",
    "irtext/syntax/reading": """
        attributes dialect_values draft known_types lines location_aliases locations numbers reader
        scopes types values
    """,
    "irtext/verifier": "declared dominance structure symbols",
}
# Errors in other modules are not reported, and the parts that no hot module needs are not read.
MYPY_SETTINGS = """
[mypy]
follow_imports = silent
ignore_missing_imports = True
cache_dir = {folder}/cache
[mypy-irtext.api,lark.*,ml_dtypes.*,numpy.*,scipy.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


class BuildWithTables(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:  # a checkout's grammars change, so it uses the user's cache
            root = Path(self.build_lib)
            sys.path.insert(0, str(root))
            sys.dont_write_bytecode = True
            ship_all_tables(root)
            ship_stub(root)


def ship_stub(root):
    from irtext.building.stubs import stub_text

    (root / "irtext/building/dialect_members.pyi").write_text(stub_text(), encoding="utf-8")


def ship_all_tables(root):
    from irtext.syntax.grammars.grammar import Grammar

    for file in sorted(root.glob("irtext/**/*.py")):
        # Importing every module would need the optional packages.
        if b"= Grammar(" in file.read_bytes():
            name = ".".join(file.relative_to(root).with_suffix("").parts)
            for value in vars(importlib.import_module(name)).values():
                if isinstance(value, Grammar):
                    value.ship_tables()


class CompiledDistribution(Distribution):
    def has_ext_modules(self):
        return True  # pip asks before it has installed mypyc, which makes them


class CompiledBuild(build):
    def run(self):
        shutil.rmtree(self.build_lib, ignore_errors=True)  # an old extension would hide its source
        self.distribution.ext_modules = extensions(Path(self.build_temp))
        self.reinitialize_command("build_ext")
        super().run()


def extensions(folder):
    from mypyc.build import mypycify

    folder.mkdir(parents=True, exist_ok=True)
    settings = folder / "mypy.ini"
    settings.write_text(MYPY_SETTINGS.format(folder=folder))
    files = [f"{part}/{name}.py" for part, names in HOT_MODULES.items() for name in names.split()]
    return mypycify(
        [f"--config-file={settings}", *files],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "1"),
        debug_level="0",
        group_name="irtext.native",
        target_dir=str(folder),
    )


if os.environ.get("IRTEXT_COMPILE", "0") in ("", "0") or "editable_wheel" in sys.argv:
    setup(cmdclass={"build_py": BuildWithTables})
else:
    setup(
        cmdclass={"build": CompiledBuild, "build_py": BuildWithTables},
        distclass=CompiledDistribution,
        setup_requires=[COMPILER],
    )
