"""The command line of irtext-opt, read the way LLVM's tools read theirs."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from irtext.core.context.registry import from_command_line
from irtext.core.values.spelling import Speller
from irtext.diagnostics import Error
from irtext.syntax.files import SPLIT_MARKER

if TYPE_CHECKING:
    from irtext.gpu import Target


class Options:
    """What a command line asks for. The values here are the defaults."""

    input = "-"
    output = "-"
    split_marker: str | None = None
    output_marker = SPLIT_MARKER
    verify_diagnostics: str | None = None
    verify_roundtrip = False
    allow_unregistered = False
    no_implicit_module = False
    emit_bytecode = False
    generic = False
    local_scope = False
    debug_info = False
    elide_elements_above: int | None = None
    hex_elements_above = Speller.hex_above
    elide_resources_above: int | None = None
    names_from_locations = False
    without_effect = False
    dialects: tuple[str, ...] = ()
    suggest_threads: Target | None = None
    colour: bool | None = None
    show_dialects = False
    version = False
    help = False


def _boolean(text: str) -> bool:
    if text not in ("true", "True", "TRUE", "1", "false", "False", "FALSE", "0"):
        raise ValueError("true or false")
    return text[0] in "tT1"


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", text):
        raise ValueError("a whole number, 0 or more")
    return int(text)


def _count_or_never(text: str) -> int:
    return -1 if text == "-1" else _count(text)


def _verification_level(text: str) -> str:
    if text not in ("all", "only-expected"):
        raise ValueError("all or only-expected")
    return text


def _gpu_target(text: str) -> Target:
    from irtext.gpu import Target

    try:
        return Target.parse(text)
    except Error as error:
        fault = f" ({error.diagnostics[0].message})" if text.startswith("#") else ""
        raise ValueError(f"sm_80, gfx90a, metal, #nvvm.target<...> or the like{fault}") from None


class Flag:
    """A flag that sets one of the `Options`. Without an `implied` value it must be given one."""

    def __init__(
        self,
        usage: str,
        option: str,
        summary: str,
        convert: Callable[[str], object] = _boolean,
        implied: str | None = "true",
    ) -> None:
        self.name = re.split(r"[ =\[]", usage)[0].lstrip("-")
        self.usage = usage
        self.option = option
        self.summary = summary
        self.convert = convert
        self.implied = implied


FLAGS = (
    Flag("-o FILE", "output", "Write to FILE, which a failed run leaves as it was", str, None),
    Flag(
        "--split-input-file[=MARKER]",
        "split_marker",
        f"Process each chunk between markers by itself (default: '{SPLIT_MARKER}')",
        str,
        SPLIT_MARKER,
    ),
    Flag("--output-split-marker=MARKER", "output_marker", "Print this between chunks", str, None),
    Flag(
        "--verify-diagnostics[=all|only-expected]",
        "verify_diagnostics",
        "Check diagnostics against the expected-error comments of the input",
        _verification_level,
        "all",
    ),
    Flag("--verify-roundtrip", "verify_roundtrip", "Check that the generic form reads back"),
    Flag("--allow-unregistered-dialect", "allow_unregistered", "Pass unknown dialects through"),
    Flag(
        "--load-dialect=NAME_OR_PATH",
        "dialects",
        "Switch a dialect on; may repeat",
        from_command_line,
        None,
    ),
    Flag("--no-implicit-module", "no_implicit_module", "Do not wrap the input in a module"),
    Flag("--emit-bytecode", "emit_bytecode", "Write MLIR bytecode in place of text"),
    Flag("--mlir-print-op-generic", "generic", "Print every operation in generic form"),
    Flag("--mlir-print-local-scope", "local_scope", "Print values in place, without aliases"),
    Flag("--mlir-print-debuginfo", "debug_info", "Print locations"),
    Flag(
        "--mlir-elide-elementsattrs-if-larger=N",
        "elide_elements_above",
        "Leave out the data of constants with more than N elements",
        _count,
        None,
    ),
    Flag(
        "--mlir-print-elementsattrs-with-hex-if-larger=N",
        "hex_elements_above",
        "Print constants with more than N elements in hex (default: 100; -1 is never)",
        _count_or_never,
        None,
    ),
    Flag(
        "--mlir-elide-resource-strings-if-larger=N",
        "elide_resources_above",
        "Leave out resources whose text has more than N characters",
        _count,
        None,
    ),
    Flag("--mlir-use-nameloc-as-prefix", "names_from_locations", "Name values by their locations"),
    Flag("--mlir-disable-threading", "without_effect", "No effect: there is only one thread"),
    Flag("--verify-each", "without_effect", "No effect: there are no passes"),
    Flag(
        "--suggest-threads=TARGET",
        "suggest_threads",
        "Annotate parallel loops with launch sizes for sm_80, gfx90a, metal, ...",
        _gpu_target,
        None,
    ),
    Flag("--color", "colour", "Colour diagnostics (default: on a terminal)"),
    Flag("--show-dialects", "show_dialects", "List the dialects that irtext defines"),
    Flag("--version", "version", "Print the version"),
    Flag("--help", "help", "Print this text"),
)
_FLAGS_BY_NAME = {flag.name: flag for flag in FLAGS} | {"h": FLAGS[-1]}


def parse_command_line(arguments: Sequence[str]) -> Options:
    """Flags take one dash or two; a value follows `=`, or a space if it cannot be left out."""
    options = Options()
    inputs: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            inputs.extend(remaining)
        elif argument == "-" or not argument.startswith("-"):
            inputs.append(argument)
        else:
            spelling, equals, value = argument.partition("=")
            flag = _find(spelling)
            if flag.implied is not None:
                _set(options, flag, value or flag.implied)
            else:
                _set(options, flag, value if equals else next(remaining, None))
    if len(inputs) > 1:
        raise Error(f"expected one input file, but got {len(inputs)}: {', '.join(inputs)}")
    if inputs:
        options.input = inputs[0]
    return options


def _set(options: Options, flag: Flag, value: str | None) -> None:
    if value is None:
        raise Error(f"a value is missing: write {flag.usage}")
    try:
        earlier, given = getattr(options, flag.option), flag.convert(value)
        setattr(options, flag.option, (*earlier, given) if isinstance(earlier, tuple) else given)
    except ValueError as wanted:
        raise Error(f"invalid value '{value}' for --{flag.name}: use {wanted}") from None


def _find(spelling: str) -> Flag:
    name = spelling[1:].removeprefix("-")
    if name in _FLAGS_BY_NAME:
        return _FLAGS_BY_NAME[name]
    from difflib import get_close_matches

    for close in get_close_matches(name, _FLAGS_BY_NAME, n=1, cutoff=0.8):
        raise Error(f"unknown flag '{spelling}': did you mean '--{close}'?")
    if name.startswith(("mlir-", "emit-", "verify-")):
        raise Error(f"unknown flag '{spelling}': --help lists the flags that irtext-opt takes")
    raise Error(
        f"unknown flag '{spelling}': irtext runs no such pass",
        hint="irtext-opt parses, verifies and prints; use mlir-opt for passes, --help for flags",
    )


def help_text() -> str:
    width = max(len(flag.usage) for flag in FLAGS)
    rows = "".join(f"  {flag.usage:{width}}  {flag.summary}\n" for flag in FLAGS)
    return (
        "Usage: irtext-opt [flags] [FILE]\n\n"
        "Parse, verify and print MLIR text as mlir-opt does. FILE defaults to standard input.\n"
        "Flags take one dash or two, and switches take =true or =false.\n\n" + rows
    )
