# ruff: noqa: F821 (lit provides `config` and `lit_config`)
"""The lit suite. README.md explains its substitutions."""

import os
import shlex
import shutil
import sys

import lit.formats

config.name = "irtext"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(os.path.abspath(__file__))
config.test_exec_root = os.path.join(os.path.dirname(config.test_source_root), "build", "lit")

tools = os.path.join(os.path.dirname(config.test_source_root), "tools")
sys.path.insert(0, tools)
from scoring import programs  # noqa: E402

# irtext-opt and filecheck come from the environment that lit itself runs in.
config.environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
passed_on = ("HOME", "XDG_CACHE_HOME", "PYTHONPATH", "PYTHONDEVMODE", "IRTEXT_NO_MEMOS")
for name in (*passed_on, programs.PYTHON_VARIABLE):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment["PYTHONPATH"] = os.pathsep.join(filter(None, [tools, os.getenv("PYTHONPATH")]))

if shutil.which("mlir-opt-22"):
    config.available_features.add("mlir-opt")
elif os.environ.get("IRTEXT_REQUIRE_REFERENCE"):
    lit_config.fatal("mlir-opt-22 is not on the PATH, and IRTEXT_REQUIRE_REFERENCE is set")
else:
    lit_config.note("mlir-opt-22 is not on the PATH: skipping the comparisons with it")

if tablegen := shutil.which("llvm-tblgen-22"):
    ods = os.path.join(os.path.dirname(os.path.realpath(tablegen)), "../include/mlir/Dialect")
    if os.path.isdir(ods):
        config.available_features.add("ods")
        config.substitutions.append(("%ods", os.path.normpath(ods)))
if "ods" not in config.available_features and os.environ.get("IRTEXT_REQUIRE_REFERENCE"):
    lit_config.fatal("llvm-tblgen-22 or MLIR's ODS is missing, and IRTEXT_REQUIRE_REFERENCE is set")

for name, variable, found in (
    ("torch-mlir", "TORCH_MLIR_OPT", programs.find_torch_mlir_opt()),
    ("jaxlib", "HAS_JAXLIB", programs.has_jaxlib()),
):
    if found:
        config.available_features.add(name)
        config.environment[variable] = str(found)
    elif os.environ.get("IRTEXT_REQUIRE_FRAMEWORKS"):
        lit_config.fatal(f"{name} is not installed, and IRTEXT_REQUIRE_FRAMEWORKS is set")
    else:
        lit_config.note(f"{name} is not installed: skipping the comparisons with it")

check = shlex.join([sys.executable, os.path.join(config.test_source_root, "check.py")])
config.substitutions += [
    ("%roundtrip", f"{check} roundtrip %s"),
    ("%errors", f"{check} errors %s"),
]
# lit does not quote its paths, which may have a space.
config.substitutions += [(rf'(?<!")%{each}\b', f'"%{each}"') for each in "sSt"]
