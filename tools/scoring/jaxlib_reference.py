"""jaxlib as a reference. It has no program, and is slow to import, so one process serves all."""

from __future__ import annotations

import json
import subprocess
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path

from irtext.diagnostics import Error
from scoring.answers import Answer
from scoring.cache import Cache
from scoring.programs import frameworks_python, package_folder
from scoring.reference import Reference

_SERVER = Path(__file__).with_name("jaxlib_server.py")
_DIALECTS = """
    affine arith builtin cf chlo complex func gpu llvm math memref mhlo mpmd nvgpu nvvm scf sdy
    shape stablehlo tensor ub vector vhlo
"""


class Jaxlib(Reference):
    """The dialects of JAX's context."""

    def __init__(self, cache: Cache) -> None:
        folder = package_folder("jaxlib")
        if folder is None:
            raise Error(f"{frameworks_python()} has no jaxlib")
        version = (folder / "version.py").read_text() + _SERVER.read_text()
        super().__init__(version, frozenset(_DIALECTS.split()), cache)
        self._server: subprocess.Popen[str] | None = None

    def _run(
        self, batches: Sequence[Sequence[str]], flags: Sequence[str]
    ) -> Iterator[list[Answer]]:
        return ([self._ask(text, flags) for text in batch] for batch in batches)

    def _ask(self, text: str, flags: Sequence[str]) -> Answer:
        server = self._server = self._server or self._start()
        assert server.stdin and server.stdout
        print(json.dumps([text, flags]), file=server.stdin, flush=True)
        if reply := server.stdout.readline():
            return Answer(*json.loads(reply))
        self._server = None
        return Answer("crashed", f"exit status {server.wait()}")

    def _start(self) -> subprocess.Popen[str]:
        command = [frameworks_python(), "-P", str(_SERVER)]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        weakref.finalize(self, _stop, server)
        assert server.stdout
        # Otherwise a broken installation would be cached as a crash on every text.
        if not server.stdout.readline():
            raise Error(f"{frameworks_python()} cannot start JAX")
        return server


def _stop(server: subprocess.Popen[str]) -> None:
    with server:
        server.kill()
