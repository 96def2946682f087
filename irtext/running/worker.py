"""The program of a kernel's process. It imports only the standard library, to start quickly.

It reads its `Setup` from standard input, and then one `Request` for each call. Buffers come in one
file and leave in another.
"""

from __future__ import annotations

import _thread
import ctypes
import marshal
import mmap
import os
import select
import sys

ENTRY = "irtext_entry"
RELEASE = "irtext_release"

Setup = tuple[list[int], list[tuple[int, int]], tuple[str, ...], str | None]
"""The descriptors of the code, inputs, outputs and replies; each output's rank and item size; the
runtime libraries; and LLVM's library, if the code is not linked yet."""
Request = tuple[int, int, list[tuple[int, list[int]]]]
"""The size of the inputs, how much of them is read-only, and each one's offset and layout."""
Reply = list[tuple[int, int, list[int]]]
"""For each output its count of bytes, the offset of its first element in them, and its layout.
A layout is the sizes and then the strides, as in a memref's descriptor."""


def _load_library(code: int, runtime: tuple[str, ...], names: list[str]) -> list[int]:
    try:
        library = ctypes.CDLL(f"/dev/fd/{code}")
    except OSError:  # few kernels need these, and they are slow to load
        for path in runtime:
            ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
        library = ctypes.CDLL(f"/dev/fd/{code}")
    return [ctypes.cast(library[name], ctypes.c_void_p).value or 0 for name in names]


def _link_in_memory(code: int, libraries: tuple[str, ...], names: list[str]) -> list[int]:
    """By the C interface of LLVM's JIT, which is the last of the libraries."""
    *_, llvm = [ctypes.CDLL(path, ctypes.RTLD_GLOBAL) for path in libraries]

    def call(name: str, *arguments: object) -> ctypes.c_void_p:
        function = llvm[name]
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def check(error: ctypes.c_void_p) -> None:
        if error:
            raise OSError(ctypes.string_at(call("LLVMGetErrorMessage", error)).decode())

    target = "X86" if os.uname().machine == "x86_64" else "AArch64"
    for part in ("TargetInfo", "Target", "TargetMC"):
        call(f"LLVMInitialize{target}{part}")
    jit, address, data = ctypes.c_void_p(), ctypes.c_uint64(), mmap.mmap(code, 0)[:]
    check(call("LLVMOrcCreateLLJIT", ctypes.byref(jit), None))
    buffer = call(
        "LLVMCreateMemoryBufferWithMemoryRangeCopy", data, ctypes.c_size_t(len(data)), b""
    )
    check(call("LLVMOrcLLJITAddObjectFile", jit, call("LLVMOrcLLJITGetMainJITDylib", jit), buffer))
    addresses = []
    for name in names:
        check(call("LLVMOrcLLJITLookup", jit, ctypes.byref(address), name.encode()))
        addresses.append(address.value)
    return addresses


class SharedFile:
    """A file that both processes map. It only grows, so what one has mapped stays valid."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._memory: mmap.mmap | None = None

    def mapped(self, size: int) -> mmap.mmap:
        """At least that many bytes of it."""
        size = max(size, 1)
        if self._memory is None or len(self._memory) < size:
            if os.fstat(self._descriptor).st_size < size:
                os.ftruncate(self._descriptor, size)
            self._memory = mmap.mmap(self._descriptor, size)
        return self._memory

    def unmap(self) -> None:
        self._memory = None


def _send_outputs(words: list[int], outputs: list[tuple[int, int]], file: SharedFile) -> Reply:
    reply, position = [], 0
    for rank, itemsize in outputs:
        (_, data, offset, *layout), words = words[: 3 + 2 * rank], words[3 + 2 * rank :]
        reaches = [(layout[dim] - 1) * layout[rank + dim] * itemsize for dim in range(rank)]
        before = -sum(each for each in reaches if each < 0)
        count = sum(map(abs, reaches)) + itemsize if all(layout[:rank]) else 0
        memory = (ctypes.c_char * count).from_address(data + offset * itemsize - before)
        file.mapped(position + count)[position : position + count] = memoryview(memory).cast("B")
        reply.append((count, before, layout))
        position += count
    return reply


def _exit_with_the_parent() -> None:
    """Even if that is killed while the kernel is in an endless loop."""
    watch = select.poll()
    watch.register(sys.stdin, select.POLLHUP)
    watch.poll()
    os._exit(0)


def _serve() -> None:
    import resource  # Windows has none, and imports this module to be told so

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _thread.start_new_thread(_exit_with_the_parent, ())
    setup: Setup = marshal.load(sys.stdin.buffer)
    (code, inputs, results, replies), outputs, runtime, llvm = setup
    names = [f"_mlir_ciface_{ENTRY}", RELEASE]
    try:
        if llvm:
            addresses = _link_in_memory(code, (*runtime, llvm), names)
        else:
            addresses = _load_library(code, runtime, names)
    except OSError as failure:
        sys.exit(f"it cannot be loaded: {failure}")
    entry, release = map(ctypes.CFUNCTYPE(None), addresses)
    returned = (ctypes.c_int64 * sum(3 + 2 * rank for rank, _ in outputs))()
    mapped, output_file = None, SharedFile(results)
    while True:
        request: Request = marshal.load(sys.stdin.buffer)
        size, read_only, buffers = request
        if mapped != (size, read_only):
            memory, mapped = mmap.mmap(inputs, size), (size, read_only)
            base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
            protected = ctypes.c_void_p(base), ctypes.c_size_t(read_only)
            ctypes.CDLL(None).mprotect(*protected, mmap.PROT_READ)
        descriptors = [
            (ctypes.c_int64 * (3 + len(layout)))(base + offset, base + offset, 0, *layout)
            for offset, layout in buffers
        ]
        entry(*([returned] if outputs else []), *descriptors)
        reply = _send_outputs(returned[:], outputs, output_file)
        with open(replies, "wb", closefd=False) as stream:
            marshal.dump(reply, stream)
        release()


if __name__ == "__main__":
    _serve()
