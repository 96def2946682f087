import os
import shutil
import subprocess
import sys

import pytest

from irtext.core.context.registry import DEFAULT_CONTEXT, Context
from irtext.dialects.imported import cpp_replacements


@pytest.fixture(scope="session")
def reference_tool():
    """Finds one of LLVM's tools. Where it is absent the test is skipped, unless that is banned."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            stop = pytest.fail if os.environ.get("IRTEXT_REQUIRE_REFERENCE") else pytest.skip
            stop(f"{name} is not on the PATH")
        return path

    return find


@pytest.fixture(scope="session")
def mlir_opt(reference_tool):
    path = reference_tool("mlir-opt-22")

    def run(text, *flags):
        return subprocess.run([path, *flags], input=text, capture_output=True, text=True)

    return run


@pytest.fixture(scope="session")
def python_with():
    """Finds the Python that has a framework. Skips as `reference_tool` does."""
    python = os.environ.get("IRTEXT_FRAMEWORKS_PYTHON", sys.executable)

    def find(package):
        script = f"import importlib.util as u; raise SystemExit(not u.find_spec({package!r}))"
        if subprocess.run([python, "-c", script], capture_output=True).returncode:
            stop = pytest.fail if os.environ.get("IRTEXT_REQUIRE_FRAMEWORKS") else pytest.skip
            stop(f"{package} is not installed")
        return python

    return find


@pytest.fixture
def no_loaded_dialects(monkeypatch):
    """The default context is as new, and what a test loads or supplies is forgotten after it."""
    for name, value in vars(Context()).items():
        monkeypatch.setattr(DEFAULT_CONTEXT, name, value)
    yield
    cpp_replacements._installed.cache_clear()
