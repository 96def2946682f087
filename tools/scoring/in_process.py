"""Running irtext in this process, so that neither a traceback nor a hang ends the run."""

from __future__ import annotations

import signal
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from irtext.api import read_module
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Source
from irtext.syntax.printing.printer import print_operation
from irtext.syntax.recursion import room_to_nest
from scoring.answers import Answer

_CPU_SECONDS = 20


def run_irtext(text: str, *, generic: bool = False) -> Answer:
    """What irtext-opt prints for a text, or why it does not."""
    return print_forms(text, generic)[0]


def print_forms(text: str, *generic: bool) -> list[Answer]:
    """Parse once, and print once for each value of `generic`."""
    return print_with(text, *(partial(print_operation, generic=each) for each in generic))


@room_to_nest()
def print_with(text: str, *printers: Callable[[Operation], str]) -> list[Answer]:
    source = Source(text, "<stdin>")
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
    try:
        module = read_module(source, allow_unregistered=True)
        return [Answer("accepted", each(module)) for each in printers]
    except Error as error:
        first = error.diagnostics[0]
        failure = Answer("refused", first.message, first.line if first.source is source else None)
    except Exception as exception:
        failure = Answer("crashed", _describe(exception))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return [failure] * len(printers)


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError(f"no answer in {_CPU_SECONDS} s")


def _describe(exception: Exception) -> str:
    frames = reversed(traceback.extract_tb(exception.__traceback__)[-3:])
    where = " < ".join(f"{Path(*Path(each.filename).parts[-2:])}:{each.lineno}" for each in frames)
    return f"{type(exception).__name__}: {str(exception)[:200]} ({where})"
