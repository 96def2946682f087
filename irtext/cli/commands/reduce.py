"""`irtext reduce`."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from irtext.analysis.extract.text import read_whatever_is_there, text_of
from irtext.analysis.reduce.judges import CommandJudge
from irtext.analysis.reduce.reduction import shrink
from irtext.analysis.reduce.search import Best
from irtext.analysis.reduce.strays import ending_all_descendants
from irtext.cli.arguments import add_jobs_argument, add_settings_arguments, settings_finder
from irtext.cli.files.input import read_input_file
from irtext.cli.files.output import (
    check_is_not_the_input,
    encode,
    print_exactly,
    report,
    write_atomically,
)
from irtext.diagnostics import Diagnostic, Error, Source, counted, printable

_STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_LONGEST_TIMEOUT = 10**6


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds, not '{text}'")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "irtext reduce [options] FILE -o OUT -- COMMAND [ARGUMENT ...]"
    add = parser.add_argument
    add("file", metavar="FILE", help="text or bytecode on which the command fails")
    add("-o", required=True, dest="output", metavar="OUT", help="always holds the best so far")
    add("--match", metavar="TEXT", help="the fault is that the command prints this text")
    about = "stop each run after so long; if the original takes longer, that is the fault"
    add("--timeout", type=_seconds, metavar="SECONDS", help=about)
    add_jobs_argument(parser)
    add_settings_arguments(parser)
    about = "{} is the candidate's path; without it, the text comes on standard input"
    add("command", nargs=argparse.PARSER, metavar="COMMAND", help=about)


class _Signals:
    """The first one unwinds the search. None may cut a write, or the cleaning up, short."""

    def __init__(self) -> None:
        self._status, self._is_held = 0, False

    @contextmanager
    def heard(self) -> Iterator[None]:
        with ExitStack() as handlers:
            for number in (getattr(signal, it) for it in _STOPPING_SIGNALS if hasattr(signal, it)):
                if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under `nohup`
                    handlers.callback(signal.signal, number, signal.signal(number, self._note))
            yield

    def _note(self, number: int, frame: object) -> None:
        if not self._status:
            self._status = 128 + number
            if not self._is_held:
                raise SystemExit(self._status)

    @contextmanager
    def held(self) -> Iterator[None]:
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
        if self._status:
            raise SystemExit(self._status)


class _Keeper:
    """Keeps the best text on disk, and says how far the search has come."""

    def __init__(self, path: str, judge: CommandJudge, signals: _Signals) -> None:
        self._path, self._judge, self._signals = path, judge, signals
        self._is_file = not _is_stream(path)
        self.best: Best | None = None

    def note(self, best: Best) -> None:
        if best is not self.best:
            if not self.best:
                _say(f"The command {self._judge.fault}")
            with self._signals.held():
                if self._is_file:
                    write_atomically(self._path, encode(best.text))
                self.best = best
            _say(f"{counted(self._judge.runs, 'run'):>10}: {_size_of(best)}")
        elif sys.stderr.isatty():
            print(f"{counted(self._judge.runs, 'run'):>10}\r", end="", file=sys.stderr, flush=True)

    def finish(self, word: str) -> None:
        if not self.best:
            return
        if self._path == "-":
            print_exactly(self.best.text)
        elif not self._is_file:
            write_atomically(self._path, encode(self.best.text))
        runs = counted(self._judge.runs, "run")
        _say(f"{word} after {runs}: '{self._path}' has {_size_of(self.best)}")


def _is_stream(path: str) -> bool:
    """What is written to one cannot be replaced, so it gets only the last text."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return path == "-" or is_special or path.startswith(("/dev/std", "/dev/fd/", "/proc/"))


def _size_of(best: Best) -> str:
    return f"{counted(best.op_count, 'op')}, {counted(len(encode(best.text)), 'byte')}"


def _say(line: str) -> None:
    with suppress(OSError):  # the search is worth more than its log
        print(printable(line), file=sys.stderr, flush=True)


def _original(path: str) -> Source:
    file = read_input_file(path)
    return file if isinstance(file, Source) else Source(text_of(read_whatever_is_there(file)))


def run(arguments: argparse.Namespace) -> int:
    path, command = arguments.file, arguments.command[arguments.command[0] == "--" :]
    check_is_not_the_input(arguments.output, path)
    is_named = os.path.abspath(path) in map(os.path.abspath, command)
    if path != "-" and is_named and "{}" not in "".join(command):
        raise Error(f"the command would read '{path}' each time", hint="write {} in its place")
    judge = CommandJudge(
        command, name=path, match=arguments.match, timeout=arguments.timeout, jobs=arguments.jobs
    )
    signals = _Signals()
    keeper, word = _Keeper(arguments.output, judge, signals), "Stopped"
    with settings_finder(arguments).of(path).context().in_force():
        original = _original(path)
        with signals.heard():
            try:
                with ending_all_descendants():
                    best, word = shrink(original, judge, keeper.note), "Done"
            finally:
                keeper.finish(word)
    if best.op_count == 1 and best.module.attributes.keys() <= {"sym_name"}:
        message = "the command fails in this way even on an empty module"
        report([Diagnostic(message, severity="warning", hint="check the command, or use --match")])
    return 0
