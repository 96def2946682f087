"""Asking a reference about thousands of texts, with few processes."""

from __future__ import annotations

import hashlib
import os
import re
import resource
import shutil
import subprocess
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from irtext.cli.files.output import encode
from irtext.diagnostics import Error
from scoring.answers import Answer
from scoring.cache import Cache
from scoring.programs import find_torch_mlir_opt
from scoring.workers import in_parallel

_BATCH_SIZE = 100
_CPU_SECONDS = 10
_MEMORY_BYTES = 4 << 30
_MARKER = "// ==== next text of the batch ===="
_FLAGS = (
    "--allow-unregistered-dialect",
    "--mlir-disable-threading",
    "--mlir-print-op-on-diagnostic=false",
    f"--split-input-file={_MARKER}",
    f"--output-split-marker={_MARKER}",
)
_ERROR = re.compile(r"^(?:<stdin>:(\d+):\d+: |[^\s]*: )?error: (.*)", re.MULTILINE)


class Reference(ABC):
    """A tool whose answers irtext should give. It knows `dialects`."""

    def __init__(self, version: str, dialects: frozenset[str], cache: Cache) -> None:
        self._version = version
        self._cache = cache
        self.dialects = dialects

    def answers(
        self, texts: Sequence[str], *, generic: bool = False, flags: Sequence[str] = ()
    ) -> list[Answer]:
        """What the tool prints for each text, or why it does not."""
        flags = (*_FLAGS, *flags, *(["--mlir-print-op-generic"] if generic else []))
        salt = repr((self._version, flags))
        keys = [hashlib.sha256(encode(salt + text)).digest() for text in texts]
        known = self._cache.load(keys)
        unknown = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        pending = list(unknown)
        batches = [pending[at : at + _BATCH_SIZE] for at in range(0, len(pending), _BATCH_SIZE)]
        results = self._run([[unknown[key] for key in batch] for batch in batches], flags)
        for batch, answers in zip(batches, results, strict=True):
            fresh = dict(zip(batch, answers, strict=True))
            self._cache.store(fresh)
            known |= fresh
        return [known[key] for key in keys]

    @abstractmethod
    def _run(
        self, batches: Sequence[Sequence[str]], flags: Sequence[str]
    ) -> Iterator[list[Answer]]: ...


class OptProgram(Reference):
    """mlir-opt, or a program built like it. It loads the `unlisted` dialects along with others."""

    def __init__(
        self, program: str, cache: Cache, jobs: int = 1, unlisted: Iterable[str] = ()
    ) -> None:
        path = shutil.which(program)
        if path is None:
            raise Error(f"{program} is not on the PATH")
        self._program = path
        self._jobs = jobs
        # Every build from LLVM's main branch gives the same version for months.
        version = f"{self._say('--version')}{os.path.getsize(path)}"
        listed = self._say("--show-dialects").split(":")[1].strip().split(",")
        super().__init__(version, frozenset({*listed, *unlisted}), cache)

    def _run(
        self, batches: Sequence[Sequence[str]], flags: Sequence[str]
    ) -> Iterator[list[Answer]]:
        return in_parallel(partial(run_batch, (self._program, *flags)), batches, self._jobs)

    def _say(self, flag: str) -> str:
        return subprocess.check_output([self._program, flag], stdin=subprocess.DEVNULL, text=True)


def torch_mlir_opt(cache: Cache, jobs: int = 1) -> Reference:
    program = find_torch_mlir_opt() or "torch-mlir-opt"
    return OptProgram(program, cache, jobs, unlisted=("arith", "cf", "math"))


def run_batch(command: Sequence[str], texts: Sequence[str]) -> list[Answer]:
    """One process for all the texts. If it dies, halving the batch finds the text at fault."""
    # The newline keeps an empty text from vanishing and gives each text lines of its own.
    status, output, errors = _run(command, _MARKER.join("\n" + text for text in texts))
    outputs = output.split(_MARKER + "\n")
    if status not in (0, 1) or len(outputs) != len(texts) or "LLVM ERROR" in errors:
        if len(texts) == 1:
            return [Answer("crashed", f"exit status {status}")]
        half = len(texts) // 2
        return run_batch(command, texts[:half]) + run_batch(command, texts[half:])

    refusals = _first_errors(errors, texts)
    answers = []
    for index, printed in enumerate(outputs):
        if printed:
            answers.append(Answer("accepted", printed))
        elif index in refusals:
            answers.append(refusals[index])
        elif len(texts) > 1:
            # An error that names no line of the batch could belong to any text.
            answers += run_batch(command, [texts[index]])
        else:
            found = _ERROR.search(errors)
            answers.append(Answer("refused", found[2] if found else errors.partition("\n")[0]))
    return answers


def _first_errors(errors: str, texts: Sequence[str]) -> dict[int, Answer]:
    first_lines = list(accumulate((text.count("\n") + 1 for text in texts), initial=2))
    refusals: dict[int, Answer] = {}
    for line, message in _ERROR.findall(errors):
        index = bisect_right(first_lines, int(line or 0)) - 1
        refusal = Answer("refused", message, int(line or 0) - first_lines[index] + 1)
        refusals.setdefault(index, refusal)
    return refusals


def _run(command: Sequence[str], text: str) -> tuple[int, str, str]:
    done = subprocess.run(
        command,
        input=encode(text),
        capture_output=True,
        env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
        preexec_fn=_limit_resources,
    )
    output, errors = (
        each.decode("utf-8", "surrogateescape") for each in (done.stdout, done.stderr)
    )
    return done.returncode, output, errors


def _limit_resources() -> None:
    """A limit on CPU time, unlike one on the clock, gives the same answer on a busy machine."""
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
