"""The process that a kernel runs in, so that its crash or hang is only an error."""

from __future__ import annotations

import marshal
import mmap
import os
import select
import sys
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from math import prod
from subprocess import PIPE, Popen
from typing import IO, Any, NamedTuple

import numpy as np

from irtext.core.values.types import RankedType
from irtext.diagnostics import Diagnostic
from irtext.programs import TimedOut, as_notes, failure_of, kill_with_its_children, start_program
from irtext.running import worker
from irtext.running.arguments import dtype_of
from irtext.running.toolchain import Toolchain
from irtext.sparse.elements import Array

_ALIGNMENT = 64
_LAST_OUTPUT = 2000
"""How many bytes of what a kernel has printed are quoted when it fails."""


class Input(NamedTuple):
    """If it `is_constant`, the kernel only reads it, and the same array means the same data."""

    array: Array
    is_constant: bool


class KernelProcess:
    """None of its files has a name, and it ends when it is closed or collected, or Python ends."""

    def __init__(
        self, name: str, code: bytes, outputs: Sequence[RankedType], tools: Toolchain
    ) -> None:
        self._name, self._owner = name, os.getpid()
        self._dtypes = [dtype_of(each.element_type) for each in outputs]
        self._written: dict[int, Array] = {}
        """The constant arrays that the file of inputs has, by offset."""
        cleanup = ExitStack()
        self._finalizer = weakref.finalize(self, cleanup.close)
        try:
            self._start(code, [each.rank for each in outputs], tools, cleanup)
        except BaseException:
            self.close()
            raise

    def _start(self, code: bytes, ranks: list[int], tools: Toolchain, cleanup: ExitStack) -> None:
        library, inputs, results, self._printed = (
            cleanup.enter_context(_nameless_file()).fileno() for _ in range(4)
        )
        worker.SharedFile(library).mapped(len(code)).write(code)
        self._inputs, self._outputs = map(worker.SharedFile, (inputs, results))
        cleanup.callback(self._inputs.unmap)
        cleanup.callback(self._outputs.unmap)
        receiver, sender = os.pipe()
        self._replies = cleanup.enter_context(open(receiver, "rb"))  # noqa: SIM115
        shared = [library, inputs, results, sender]
        with open(sender, "wb"):  # only the child may keep it open, or its end would go unnoticed
            self._process = start_program(
                [sys.executable, "-I", "-S", "-u", worker.__file__],
                stdin=PIPE,
                stdout=self._printed,
                stderr=self._printed,
                pass_fds=shared,
            )
            cleanup.callback(_stop, self._process, self._owner)
        outputs = [(rank, each.itemsize) for rank, each in zip(ranks, self._dtypes, strict=True)]
        llvm = None if tools.linker else tools.llvm_library
        self._send((shared, outputs, tools.runtime_libraries, llvm))

    @property
    def is_usable(self) -> bool:
        """After a fork, the process still serves the parent."""
        return self._finalizer.alive and self._owner == os.getpid() and self._process.poll() is None

    def close(self) -> None:
        self._finalizer()

    def call(self, inputs: Sequence[Input], seconds: float | None) -> list[Array]:
        try:
            self._send(self._write_inputs(inputs))
            outputs = self._read_outputs(self._reply(seconds))
            self._pass_on_what_it_printed()
        except BaseException:  # such as Ctrl-C, after which the kernel would go on
            self.close()
            raise
        return outputs

    def _send(self, message: worker.Setup | worker.Request) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # the missing reply will tell
            self._process.stdin.write(marshal.dumps(message))
            self._process.stdin.flush()

    def _write_inputs(self, inputs: Sequence[Input]) -> worker.Request:
        """The constant ones come first, so they keep their places from call to call."""
        offsets, ends, end = [0] * len(inputs), [], 0
        for wants_constants in (True, False):
            for number, (array, is_constant) in enumerate(inputs):
                if is_constant is wants_constants:
                    offsets[number], end = end, _next_multiple(end + array.nbytes, _ALIGNMENT)
            ends.append(end := _next_multiple(end, mmap.PAGESIZE))
        memory, placed = self._inputs.mapped(end), list(zip(offsets, inputs, strict=True))
        for offset, (array, is_constant) in placed:
            if not is_constant or self._written.get(offset) is not array:
                np.ndarray(array.shape, array.dtype, memory, offset)[...] = array
        self._written = {offset: each.array for offset, each in placed if each.is_constant}
        return end, ends[0], [(offset, _layout_of(each.array.shape)) for offset, each in placed]

    def _reply(self, seconds: float | None) -> worker.Reply:
        watch = select.poll()
        watch.register(self._replies, select.POLLIN)
        if not watch.poll(seconds and seconds * 1000):
            stopped = Diagnostic(f"{self._name} was stopped after {seconds} s")
            raise TimedOut([stopped, *as_notes(self._last_output())])
        try:
            reply: worker.Reply = marshal.load(self._replies)
        except EOFError:
            raise failure_of(self._name, self._process.wait(), self._last_output()) from None
        return reply

    def _read_outputs(self, reply: worker.Reply) -> list[Array]:
        outputs, position = [], 0
        for dtype, (count, first, layout) in zip(self._dtypes, reply, strict=True):
            shape, strides = layout[: len(layout) // 2], layout[len(layout) // 2 :]
            steps = [stride * dtype.itemsize for stride in strides]
            output = np.empty(shape, dtype)
            if count:
                memory = self._outputs.mapped(position + count)
                output[...] = np.ndarray(shape, dtype, memory, position + first, steps)
            outputs.append(output)
            position += count
        return outputs

    def _last_output(self) -> bytes:
        start = max(os.fstat(self._printed).st_size - _LAST_OUTPUT, 0)
        return b"\n".join(os.pread(self._printed, _LAST_OUTPUT, start).splitlines()[-10:])

    def _pass_on_what_it_printed(self) -> None:
        if size := os.fstat(self._printed).st_size:
            sys.stdout.write(os.pread(self._printed, size, 0).decode(errors="replace"))
            os.ftruncate(self._printed, 0)
            os.lseek(self._printed, 0, os.SEEK_SET)


def _nameless_file() -> IO[Any]:
    if sys.platform == "linux":
        return open(os.memfd_create("irtext"), "r+b")
    return tempfile.TemporaryFile()


def _stop(process: Popen[bytes], owner: int) -> None:
    if owner == os.getpid():
        if process.poll() is None:
            kill_with_its_children(process)
        process.wait()
    assert process.stdin
    with suppress(BrokenPipeError):
        process.stdin.close()


def _next_multiple(number: int, step: int) -> int:
    """Always greater, so that even an empty buffer has an offset of its own."""
    return number + step - number % step


def _layout_of(shape: tuple[int, ...]) -> list[int]:
    return [*shape, *(prod(shape[dim + 1 :]) for dim in range(len(shape)))]
