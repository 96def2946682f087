"""From MLIR text to machine code."""

from __future__ import annotations

import re
import tempfile
from functools import lru_cache
from pathlib import Path

from irtext.programs import run_program
from irtext.running.toolchain import Toolchain
from irtext.running.worker import RELEASE

# The sparsifier's code never frees its results and temporaries, so a kernel in a loop would run out
# of memory. Its blocks are therefore kept in a ring: each starts with its `next` and `previous`.
_ALLOCATOR = f"""
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @perror(ptr)
declare void @_Exit(i32)
@irtext.ring = internal global [2 x ptr] [ptr @irtext.ring, ptr @irtext.ring]
@irtext.subject = private constant [7 x i8] c"malloc\\00"

define internal void @irtext.join(ptr %first, ptr %second) {{
  store ptr %second, ptr %first
  %previous = getelementptr ptr, ptr %second, i64 1
  store ptr %first, ptr %previous
  ret void
}}

define internal ptr @irtext.malloc(i64 %size) {{
  %total = add i64 %size, 16
  %block = call ptr @malloc(i64 %total)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %stop, label %link
stop:
  call void @perror(ptr @irtext.subject)
  call void @_Exit(i32 1)
  unreachable
link:
  %next = load ptr, ptr @irtext.ring
  call void @irtext.join(ptr %block, ptr %next)
  call void @irtext.join(ptr @irtext.ring, ptr %block)
  %data = getelementptr ptr, ptr %block, i64 2
  ret ptr %data
}}

define internal void @irtext.free(ptr %data) {{
  %block = getelementptr ptr, ptr %data, i64 -2
  %next = load ptr, ptr %block
  %at_previous = getelementptr ptr, ptr %data, i64 -1
  %previous = load ptr, ptr %at_previous
  call void @irtext.join(ptr %previous, ptr %next)
  call void @free(ptr %block)
  ret void
}}

define void @{RELEASE}() {{
  br label %test
test:
  %block = load ptr, ptr @irtext.ring
  %is_empty = icmp eq ptr %block, @irtext.ring
  br i1 %is_empty, label %done, label %drop
drop:
  %data = getelementptr ptr, ptr %block, i64 2
  call void @irtext.free(ptr %data)
  br label %test
done:
  ret void
}}
""".encode()
_ALLOCATORS_DECLARATIONS = re.compile(rb"^declare .* @(malloc|free|perror|_Exit)\(.*", re.MULTILINE)
_ALLOCATING_CALLS = re.compile(rb"(call ptr @(?=malloc\()|call void @(?=free\())")


@lru_cache(maxsize=16)
def compile_module(text: str, mode: str, tools: Toolchain, seconds: float | None) -> bytes:
    """A shared library or, if there is no linker, an object file."""

    def through(data: bytes, *command: str) -> bytes:
        return run_program(command, stdin=data, seconds=seconds).stdout

    source = text.encode(errors="surrogateescape")
    lowered = through(source, tools.mlir_opt, f"--sparsifier={mode}", "--emit-bytecode")
    llvm = _with_allocator(through(lowered, tools.mlir_translate, "--mlir-to-llvmir"))
    code = through(llvm, tools.llc, "-O2", "-filetype=obj", "-relocation-model=pic")
    if tools.linker is None:
        return code
    with tempfile.TemporaryDirectory(prefix="irtext-") as folder:
        unlinked, linked = Path(folder, "kernel.o"), Path(folder, "kernel.so")
        unlinked.write_bytes(code)
        through(b"", tools.linker, "-shared", str(unlinked), "-lm", "-o", str(linked))
        return linked.read_bytes()


def _with_allocator(llvm: bytes) -> bytes:
    return (
        _ALLOCATING_CALLS.sub(rb"\1irtext.", _ALLOCATORS_DECLARATIONS.sub(b"", llvm)) + _ALLOCATOR
    )
