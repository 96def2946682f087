"""Runs a function with the user's own MLIR. This module alone works without NumPy."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, Any, Self

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error
from irtext.extras import require

if TYPE_CHECKING:
    from irtext.core.values.types import FunctionType

SECONDS = 600


class Kernel:
    """A function of a module, to be called with arrays. Close it, or use it in a `with` statement.

    It is compiled by its first call, and keeps its process and its `Packed` arguments for the next.
    `mlir` is an `mlir-opt` or the folder of one. `timeout` limits each step of compiling, and each
    call, to that many seconds. Later edits of the module do not change the kernel.
    """

    def __init__(
        self,
        module: Operation,
        function: str,
        *,
        mlir: str | os.PathLike[str] | None = None,
        timeout: float | None = SECONDS,
    ) -> None:
        if not isinstance(module, Operation):
            raise TypeError(f"expected a module, as from irtext.parse, not {type(module).__name__}")
        if not isinstance(function, str):
            raise TypeError(f"expected a function's name, not {type(function).__name__}")
        if timeout is not None and not 0 < timeout < 1e6:
            raise Error(f"expected a timeout above 0 and below a million seconds, not {timeout}")
        require("numpy")
        from irtext.running.calling import Caller

        self._caller = Caller(module, function, os.fspath(mlir) if mlir else None, timeout)
        self._lock = threading.Lock()

    @property
    def type(self) -> FunctionType:
        """The function's type."""
        return self._caller.program.type

    def __call__(self, *arguments: Any) -> Any:
        """The result, a tuple of several, or None. The arguments are not changed."""
        with self._lock:
            results = self._caller.call(arguments)
        return results[0] if len(results) == 1 else tuple(results) or None

    def close(self) -> None:
        """End its process. Another call would start a new one."""
        with self._lock:
            self._caller.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def run(
    module: Operation,
    function: str,
    /,
    *arguments: Any,
    mlir: str | os.PathLike[str] | None = None,
    timeout: float | None = SECONDS,
) -> Any:
    """Call a function of the module once, as a `Kernel` would, and return its results as arrays."""
    with Kernel(module, function, mlir=mlir, timeout=timeout) as kernel:
        return kernel(*arguments)
