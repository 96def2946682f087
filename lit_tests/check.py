"""What `%roundtrip` and `%errors` do. One process runs every step, since start-up dominates."""

import argparse
import difflib
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

from irtext.cli.opt import run

DEFAULT_FLAGS = ["--split-input-file", "--allow-unregistered-dialect"]
GENERIC = "--mlir-print-op-generic"
MARKER = "// -----"
REFERENCE_DIALECTS = {
    "mlir-opt": (),
    "torch-mlir": ("chlo", "stablehlo", "tm_tensor", "torch", "torch_c"),
    "jaxlib": ("chlo", "sdy", "stablehlo"),
}


def irtext_opt(step, text, flags):
    output = io.TextIOWrapper(io.BytesIO())
    given = io.TextIOWrapper(io.BytesIO(text.encode()))
    with patch("sys.stdin", given), redirect_stdout(output):
        status = run(flags)
    if status:
        sys.exit(f"irtext-opt failed on {step}")
    return output.buffer.getvalue().decode()


class OptProgram:
    """mlir-opt, or a program built like it."""

    def __init__(self, program):
        self.program = program

    def print(self, text, flags):
        flags = [flag for flag in flags if not flag.startswith("--load-dialect=")]
        done = subprocess.run([self.program, *flags], input=text.encode(), stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit(f"{self.program} disagrees with the test")
        return done.stdout.decode()

    def require_errors(self, text, flags):
        """It must refuse the same lines, in whatever words and with whatever notes."""
        text = re.sub(r"expected-(note|warning|remark).*", "", text)
        text = re.sub(r"(expected-error[^{\n]*)\{\{.*\}\}", r"\1{{}}", text)
        self.print(text, [*flags, "--verify-diagnostics=only-expected"])


class Jaxlib:
    """It has no program, so this splits the text and compares the lines of errors itself."""

    def __init__(self):
        from scoring import cache, jaxlib_reference

        self.answers = jaxlib_reference.Jaxlib(cache.Cache()).answers

    def print(self, text, flags):
        answers = self.answers(text.split(MARKER), flags=flags)
        for number, answer in enumerate(answers, 1):
            if not answer.accepted:
                sys.exit(f"jaxlib disagrees with chunk {number}: {answer}")
        return f"{MARKER}\n".join(answer.text for answer in answers)

    def require_errors(self, text, flags):
        from scoring.in_process import run_irtext

        # Running irtext-opt has loaded the dialects, and matched these errors with the test's.
        chunks = text.split(MARKER)
        for chunk, theirs in zip(chunks, self.answers(chunks, flags=flags), strict=True):
            ours = run_irtext(chunk)
            if (ours.verdict, ours.line) != (theirs.verdict, theirs.line):
                sys.exit(f"{chunk}\njaxlib {theirs}\nirtext {ours}")


def find_reference(name):
    """None if it is not installed. lit.cfg.py has looked for the frameworks."""
    if name == "mlir-opt":
        return shutil.which("mlir-opt-22") and OptProgram("mlir-opt-22")
    if name == "torch-mlir":
        return os.environ.get("TORCH_MLIR_OPT") and OptProgram(os.environ["TORCH_MLIR_OPT"])
    return os.environ.get("HAS_JAXLIB") and Jaxlib()


def require_same(old_name, old, new_name, new):
    if old != new:
        lines = difflib.unified_diff(
            old.split("\n"), new.split("\n"), old_name, new_name, n=1, lineterm=""
        )
        sys.exit("\n".join(lines))


def filecheck(path, printed):
    from filecheck.matcher import Matcher
    from filecheck.options import parse_argv_options

    options = parse_argv_options(["filecheck", "--match-full-lines", "--strict-whitespace", path])
    with patch("sys.stdin", io.StringIO(printed)):
        if Matcher.from_opts(options).run():
            sys.exit("filecheck failed")


def bare(text):
    """The text without comment lines, blank lines, and each chunk's outer `module { }`."""
    return f"\n{MARKER}\n".join("\n".join(bare_lines(chunk)) for chunk in text.split(MARKER))


def bare_lines(chunk):
    lines = [line for line in chunk.split("\n") if line and not line.lstrip().startswith("//")]
    if lines.count("module {") != 1:
        return lines
    start = lines.index("module {")
    end = lines.index("}", start) if "}" in lines[start:] else None
    if end is None:
        return lines
    body = [line.removeprefix("  ") for line in lines[start + 1 : end]]
    return lines[:start] + body + lines[end + 1 :]


def check_roundtrip(path, text, flags, reference):
    first = irtext_opt("the test", text, flags)
    if re.search(r"// *CHECK[-:{]", text):
        filecheck(path, first)
    else:
        require_same("the test", bare(text), "its print", bare(first))
    require_same("first print", first, "second print", irtext_opt("its own print", first, flags))

    generic = irtext_opt("the test", text, [*flags, GENERIC])
    reread = irtext_opt("its own generic form", generic, flags)
    require_same("first print", first, "print of the generic form", reread)

    if reference:
        require_same("reference", reference.print(text, flags), "irtext-opt", first)
        require_same("reference", reference.print(text, [*flags, GENERIC]), "irtext-opt", generic)


def check_errors(path, text, flags, reference):
    if "expected-error" not in text:
        sys.exit(f"{path} expects no error")
    irtext_opt("the test", text, [*flags, "--verify-diagnostics"])
    if reference:
        reference.require_errors(text, flags)


def main():
    checks = {"roundtrip": check_roundtrip, "errors": check_errors}
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("mode", choices=checks)
    parser.add_argument("path")
    parser.add_argument("--reference", choices=REFERENCE_DIALECTS, default="mlir-opt")
    parser.add_argument("--no-reference", action="store_true")
    options, flags = parser.parse_known_args()
    with open(options.path, encoding="utf-8") as file:
        text = file.read()
    named = [
        name for name in REFERENCE_DIALECTS[options.reference] if re.search(rf"\b{name}[.<]", text)
    ]
    flags = [*DEFAULT_FLAGS, *(f"--load-dialect={name}" for name in named), *flags]
    reference = not options.no_reference and find_reference(options.reference)
    checks[options.mode](options.path, text, flags, reference)


if __name__ == "__main__":
    main()
