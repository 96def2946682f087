import os
import shutil
import subprocess

import pytest

from irtext.core.context import registry
from irtext.dialects.imported import loading, pieces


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


@pytest.fixture
def no_loaded_dialects(monkeypatch):
    """What a test loads or supplies is forgotten after it."""
    known = {
        name: each for name, each in registry._dialects.items() if name not in registry._offered
    }
    monkeypatch.setattr(registry, "_dialects", known)
    monkeypatch.setattr(registry, "_offered", {})
    monkeypatch.setattr(registry, "_switched_on", {*registry._switched_on})
    monkeypatch.setattr(loading, "_loaded", {})
    monkeypatch.setattr(pieces, "_given", {})
    registry._known_ops.clear()
    yield
    registry._known_ops.clear()
    pieces._installed.cache_clear()
