# ruff: noqa: F821 (lit provides `config` and `lit_config`)
import os
import shutil

import lit.formats

config.name = "my-project"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.test_source_root, "..", "build", "test")

# `lit -D opt=build/bin/my-opt` chooses the tool under test.
opt = lit_config.params.get("opt", "irtext-opt")
config.substitutions.append(("%opt", f'"{os.path.abspath(shutil.which(opt) or opt)}"'))

# lit does not quote a test's path, which may have a space.
config.substitutions.append((r"(?<!\S)%s(?!\S)", '"%s"'))

# PyPI's filecheck stands in where LLVM's is not installed.
if not shutil.which("FileCheck"):
    config.substitutions.append((r"\bFileCheck\b", "filecheck"))
