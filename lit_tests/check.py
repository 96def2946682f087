"""What `%roundtrip` and `%errors` do. One process runs every step, since start-up dominates."""

import difflib
import io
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


def irtext_opt(step, text, flags):
    output = io.TextIOWrapper(io.BytesIO())
    given = io.TextIOWrapper(io.BytesIO(text.encode()))
    with patch("sys.stdin", given), redirect_stdout(output):
        status = run(flags)
    if status:
        sys.exit(f"irtext-opt failed on {step}")
    return output.buffer.getvalue().decode()


def mlir_opt(text, flags):
    done = subprocess.run(["mlir-opt-22", *flags], input=text.encode(), stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit("mlir-opt-22 disagrees with the test")
    return done.stdout.decode()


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


def check_roundtrip(path, text, flags, with_reference):
    first = irtext_opt("the test", text, flags)
    if re.search(r"// *CHECK[-:{]", text):
        filecheck(path, first)
    else:
        require_same("the test", bare(text), "its print", bare(first))
    require_same("first print", first, "second print", irtext_opt("its own print", first, flags))

    generic = irtext_opt("the test", text, [*flags, GENERIC])
    reread = irtext_opt("its own generic form", generic, flags)
    require_same("first print", first, "print of the generic form", reread)

    if with_reference:
        require_same("mlir-opt", mlir_opt(text, flags), "irtext-opt", first)
        require_same("mlir-opt, generic", mlir_opt(text, [*flags, GENERIC]), "irtext-opt", generic)


def check_errors(path, text, flags, with_reference):
    if "expected-error" not in text:
        sys.exit(f"{path} expects no error")
    irtext_opt("the test", text, [*flags, "--verify-diagnostics"])
    if with_reference:
        # mlir-opt must refuse the same lines, in whatever words and with whatever notes.
        text = re.sub(r"expected-(note|warning|remark).*", "", text)
        text = re.sub(r"(expected-error[^{\n]*)\{\{.*\}\}", r"\1{{}}", text)
        mlir_opt(text, [*flags, "--verify-diagnostics=only-expected"])


def main(mode, path, *flags):
    with open(path, encoding="utf-8") as file:
        text = file.read()
    with_reference = "--no-reference" not in flags and shutil.which("mlir-opt-22")
    flags = [*DEFAULT_FLAGS, *(flag for flag in flags if flag != "--no-reference")]
    {"roundtrip": check_roundtrip, "errors": check_errors}[mode](path, text, flags, with_reference)


if __name__ == "__main__":
    main(*sys.argv[1:])
