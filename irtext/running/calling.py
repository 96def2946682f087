"""One call from start to end: arrays to buffers, code for their shapes, and buffers to arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Diagnostic, Error, counted
from irtext.programs import TimedOut
from irtext.running.arguments import Argument, as_argument
from irtext.running.compiler import compile_module
from irtext.running.process import Input, KernelProcess
from irtext.running.program import Program, SparseShapes
from irtext.running.results import as_results
from irtext.running.toolchain import find_toolchain

_PROCESSES_KEPT = 4


class Caller:
    def __init__(
        self, module: Operation, function: str, mlir: str | None, seconds: float | None
    ) -> None:
        self.program = Program(module, function)
        self._toolchain = find_toolchain(mlir)
        self._seconds = seconds
        self._earlier: dict[int, Argument] = {}
        """The sparse arguments of the last call, by number."""
        self._processes: dict[SparseShapes, KernelProcess] = {}
        """The one that was used last comes last."""

    def call(self, given: Sequence[Any]) -> list[Any]:
        program, arguments = self.program, self._arguments(given)
        process = self._process_for(tuple(each.sparse_shape for each in arguments))
        inputs = [
            Input(buffer, is_only_read and argument.sparse_shape is not None)
            for argument, is_only_read in zip(arguments, program.only_reads, strict=True)
            for buffer in argument.buffers
        ]
        inputs += [Input(weight, True) for weight in program.weights]
        try:
            outputs = process.call(inputs, self._seconds)
        except Error as error:
            shapes = ", ".join(str(each.shape) for each in arguments)
            note = Diagnostic(f"the arguments have the shapes {shapes}", severity="note")
            guard = program.guard_faults.get(error.diagnostics[-1].message)
            causes = [guard] if guard else error.diagnostics
            raise type(error)([*causes, *([note] if shapes else [])]) from None
        return as_results(program.result_types, outputs, arguments)

    def _arguments(self, given: Sequence[Any]) -> list[Argument]:
        name, types = self.program.name, self.program.argument_types
        if len(given) != len(types):
            raise Error(
                f"@{name} takes {counted(len(types), 'argument')}, but is given {len(given)}",
                hint=f"it takes {', '.join(map(str, types))}" if types else None,
            )
        arguments = []
        for number, (data, type_) in enumerate(zip(given, types, strict=True), 1):
            try:
                arguments.append(as_argument(data, type_, self._earlier.get(number)))
            except Error as error:
                fault = error.diagnostics[0]
                message = f"argument {number} of @{name}: {fault.message}"
                raise Error(message, hint=fault.hint) from None
        self._earlier = {at: each for at, each in enumerate(arguments, 1) if each.sparse_shape}
        return arguments

    def _process_for(self, shapes: SparseShapes) -> KernelProcess:
        """`sparse_tensor.assemble` takes only static shapes, so each gets code of its own."""
        process = self._processes.pop(shapes, None)
        if process is None or not process.is_usable:
            text, outputs = self.program.with_entry(shapes)
            try:
                code = compile_module(text, self.program.mode, self._toolchain, self._seconds)
            except TimedOut:
                raise
            except Error as failure:
                raise self.program.explained(failure) from None
            process = KernelProcess(f"@{self.program.name}", code, outputs, self._toolchain)
        self._processes[shapes] = process
        if len(self._processes) > _PROCESSES_KEPT:
            self._processes.pop(next(iter(self._processes))).close()
        return process

    def close(self) -> None:
        self._earlier = {}
        while self._processes:
            self._processes.popitem()[1].close()
