import subprocess
from io import BytesIO
from pathlib import Path

import pytest

from irtext.api import read_module
from irtext.syntax.files import read_stream


@pytest.fixture(scope="session")
def sample():
    """A text with every kind of builtin value, debug info, native properties and resources."""
    return Path(__file__).with_name("sample.mlir").read_text()


@pytest.fixture(scope="session")
def read():
    return lambda data, **options: read_module(read_stream(BytesIO(data), "in.mlirbc"), **options)


@pytest.fixture(scope="session")
def emit(reference_tool):
    """What a release of mlir-opt writes for a text."""

    def run(text, *flags, release=22):
        command = [reference_tool(f"mlir-opt-{release}"), "--emit-bytecode", *flags]
        command.append("--allow-unregistered-dialect")
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    return run
