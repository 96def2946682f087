"""Crashes, hangs and tools. Nothing outlives a kernel."""

import os
import signal
import sys
import tempfile
import threading
from pathlib import Path

import pytest

import irtext

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks at /proc")

MODULE = irtext.parse("""
    func.func @f(%choice: i32) -> i32 {
      %data = memref.alloc() : memref<10000000xi32>
      cf.switch %choice : i32, [default: ^done, 1: ^crash, 2: ^hang]
    ^crash:
      %far = arith.constant 100000000000000 : index
      %x = memref.load %data[%far] : memref<10000000xi32>
      return %x : i32
    ^hang:
      cf.br ^hang
    ^done:
      %first = arith.constant 0 : index
      memref.store %choice, %data[%first] : memref<10000000xi32>
      return %choice : i32
    }""")


def children():
    return set(Path(f"/proc/self/task/{threading.get_native_id()}/children").read_text().split())


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    before = children(), os.listdir("/proc/self/fd")
    yield
    assert (children(), os.listdir("/proc/self/fd")) == before and not os.listdir(scratch)


def test_a_crash_is_an_error_and_the_next_call_works():
    with irtext.Kernel(MODULE, "f") as kernel:
        with pytest.raises(irtext.Error, match="@f was ended by signal 11"):
            kernel(1)
        assert kernel(5) == 5


def test_a_hang_is_stopped():
    with pytest.raises(irtext.Error, match=r"was stopped after 1\.5 s"):
        irtext.run(MODULE, "f", 2, timeout=1.5)


def test_an_interrupt_ends_the_process():
    kernel, before = irtext.Kernel(MODULE, "f"), children()
    kernel(0)
    main = threading.get_ident()
    threading.Timer(0.05, signal.pthread_kill, [main, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        kernel(2)
    assert children() == before


def test_one_process_serves_all_calls_without_growing_and_ends_with_its_kernel():
    kernel, before = irtext.Kernel(MODULE, "f"), children()
    kernel(0)
    (child,) = children() - before
    for _ in range(100):
        kernel(0)
    pages = int(Path(f"/proc/{child}/statm").read_text().split()[0])
    assert pages * os.sysconf("SC_PAGESIZE") < 20 * 40_000_000
    del kernel
    assert children() == before


def test_no_linker_is_needed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert irtext.run(MODULE, "f", 7) == 7


def test_missing_tools_come_with_the_way_to_get_them(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("IRTEXT_MLIR")
    for place in (None, tmp_path):
        with pytest.raises(irtext.Error, match="mlir-22-tools and llvm-22, or conda-forge's mlir"):
            irtext.run(MODULE, "f", 0, mlir=place)


def test_a_failing_compiler_is_quoted(tmp_path):
    (program := tmp_path / "mlir-opt-22").write_text("#!/bin/sh\necho out of cheese >&2; exit 3")
    program.chmod(0o755)
    with pytest.raises(irtext.Error, match=r"(?s)failed with status 3.*out of cheese"):
        irtext.run(MODULE, "f", 0, mlir=tmp_path)
