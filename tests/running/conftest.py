import pytest


@pytest.fixture(autouse=True)
def mlir(reference_tool, monkeypatch):
    reference_tool("llc-22")
    monkeypatch.setenv("IRTEXT_MLIR", reference_tool("mlir-opt-22"))
