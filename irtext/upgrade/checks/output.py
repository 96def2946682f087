"""What is known of the output that a test's CHECK lines describe."""

from __future__ import annotations

import re
from functools import cached_property

from attrs import frozen

from irtext.lit.run_lines import Call, RunLines, read_run_lines

_is_no_pass = re.compile(
    r"%\w++|-|<|2>&1|-o|--?(?:allow-unregistered-dialect|split-input-file|verify-\S++|mlir-\S++)"
).fullmatch
_is_opt = re.compile(r"(?:^|[-_/%{])opt\b").search


@frozen(slots=False)
class LitTest:
    """A whole file, and what the upgrade of its code has shown."""

    text: str
    first_later: int | None
    """The earliest release that is known to be newer than the file."""
    has_maps_as_layouts: bool
    """If not, a strided layout is printed as one."""
    reinterpreted: set[str]
    """The ops that were rewritten to keep their meaning."""

    @cached_property
    def run_lines(self) -> RunLines:
        return read_run_lines(self.text)

    def predates(self, release: int) -> bool:
        return self.first_later is not None and self.first_later <= release

    @cached_property
    def has_generic_functions(self) -> bool:
        """Whether its CHECK lines have, which a substitution or a pass may be the cause of."""
        return bool(re.search(r'//.*:.*"(?:\w++\.func|builtin\.module)"', self.text))

    @cached_property
    def captures(self) -> set[str]:
        return set(re.findall(r"\[\[\$?(\w++)", self.text))

    @cached_property
    def counts_lines(self) -> bool:
        """Whether a new line could come between a comment and the line that it refers to."""
        return bool(re.search(r"@LINE|expected-\w++[-\w]*+ *+@ *+[-+]", self.text))

    def output_for(self, prefix: str) -> Output:
        return Output(self, _calls_before(self.run_lines, prefix))


def _calls_before(run_lines: RunLines, prefix: str) -> list[Call]:
    """Those that lead up to a FileCheck with this prefix, on its RUN line."""
    lines = {call.offset for call in run_lines.calls if prefix in call.prefixes}
    return [call for call in run_lines.calls if call.offset in lines and not call.prefixes]


def prints_the_input(calls: list[Call]) -> bool:
    words = (word for call in calls for word in call.words[1:])
    return bool(calls) and _prints_mlir(calls) and all(map(_is_no_pass, words))


def _prints_mlir(calls: list[Call]) -> bool:
    return all(_is_opt(call.program) or call.program == "cat" for call in calls)


class Output:
    """What the CHECK lines of one prefix are matched against."""

    def __init__(self, test: LitTest, calls: list[Call]) -> None:
        self.test = test
        self.is_mlir = _prints_mlir(calls)
        """If not, a word such as `load` may be LLVM IR's."""
        self.is_the_input = prints_the_input(calls)
        """Whether no pass runs, so that new ops stay where the upgrade puts them."""
        self.is_generic = test.has_generic_functions
        self.is_generic |= any(call.has_flag("mlir-print-op-generic") for call in calls)
        self.has_custom_forms = self.is_mlir and not self.is_generic
        self.has_aliases = not any(call.has_flag("mlir-print-local-scope") for call in calls)
