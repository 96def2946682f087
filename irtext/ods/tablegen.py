"""Chooses the files to give to llvm-tblgen, runs it, and reads what it dumps."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from irtext.diagnostics import Error
from irtext.dialects.imported.files import parse_json
from irtext.ods.records import Dump
from irtext.programs import run_program
from irtext.syntax.files import read_bytes, read_text

_includes = re.compile(r'^\s*include\s*"([^"]+)"', re.MULTILINE).findall
_has_definitions = re.compile(r"^\s*defm?\s[^:;{]*:\s*\w*(?:Op|Def|Dialect\b)", re.MULTILINE).search
_has_rewrites = re.compile(
    r"^\s*def\b[^:;{]*:\s*(?:Pat|Pattern|Pass|NativeCodeCall)\s*<", re.MULTILINE
).search
_ADVICE = {
    "include file 'mlir/": "give -I the folder of MLIR's ODS (Debian: libmlir-22-dev)",
    "include file": "give -I the folder that this path starts in",
    "find class": "if this file is a part of another, import that one or their folder",
}
"""By words of llvm-tblgen's complaint."""
_BULK = ("!fields", "!name", "description", "builders", "methods")
_OTHER_USES = ("PassBase.td", "PatternBase.td", "BytecodeBase.td")
"""Those of files that declare passes, rewrites or bytecode."""


def outermost_files(files: Sequence[Path]) -> list[Path]:
    """Those that no other includes. The rest come with them, and may not stand alone."""
    texts = {file: read_text(file) for file in files}
    included = {file: _includes(text) for file, text in texts.items()}
    usable = [file for file in files if _may_add_to_a_dialect(texts[file], included[file])]
    names = {name for file in usable for name in included[file] if "/" in name}
    siblings = {(file.parent / name).resolve() for file in usable for name in included[file]}
    return [
        file
        for file in usable
        if file.resolve() not in siblings
        and not file.resolve().as_posix().endswith(tuple(f"/{name}" for name in names))
    ]


def _may_add_to_a_dialect(text: str, included: Sequence[str]) -> bool:
    has_other_use = any(name.endswith(_OTHER_USES) for name in included) or _has_rewrites(text)
    return bool(_has_definitions(text) or (included and not has_other_use))


def run_tablegen(program: str, file: Path, folders: Sequence[str]) -> str:
    """After `folders`, includes are sought beside the file and in the program's own LLVM."""
    own = Path(program).resolve().parent.parent / "include"
    flags = [f"-I{folder}" for folder in (*folders, file.parent, own)]
    outcome = run_program(
        [program, "--dump-json", *flags, os.path.join(os.curdir, file)], check=False
    )
    dump, messages = (each.decode(errors="replace") for each in (outcome.stdout, outcome.stderr))
    if outcome.returncode:
        if read_bytes(file).startswith(BOM_UTF8):
            hint = "save it without its byte-order mark"
            raise Error(f"llvm-tblgen cannot read '{file}'", hint=hint)
        complaint = next((line for line in messages.splitlines() if "error" in line), None)
        complaint = (complaint or messages.strip().partition("\n")[0]).removeprefix("./")
        advice = next((f"; {text}" for words, text in _ADVICE.items() if words in complaint), "")
        raise Error(f"llvm-tblgen cannot read '{file}'", hint=complaint + advice)
    if not dump.startswith("{"):
        raise Error(f"'{program}' wrote no dump of '{file}'", hint="it must be llvm-tblgen")
    return dump


def read_dump(text: str, name: str) -> Dump:
    content = parse_json(text, name)
    if not isinstance(content, dict) or not isinstance(content.get("!instanceof"), dict):
        raise Error(f"'{name}' is not what llvm-tblgen --dump-json writes")
    for record in content.values():  # all of a folder's dumps are held at once
        for field in _BULK if isinstance(record, dict) else ():
            record.pop(field, None)
    return Dump(content)
