"""Makes the dialects of a file or a folder known. They are read when a text first names them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, partial

from irtext.core.context.registry import Context
from irtext.core.declarations.dialect import Dialect
from irtext.core.dialect_names import CORE_DIALECTS
from irtext.diagnostics import Error
from irtext.dialects.imported.files import DialectFile, name_at_a_glance

_Opener = Callable[[], DialectFile]


def load_path(path: str, context: Context) -> None:
    """Loads all or nothing."""
    if "\0" in path:
        raise Error(f"{path!a} cannot be the path of a dialect file: it has a NUL character")
    if path.endswith(".td"):
        hint = "`irtext import-dialect` makes a dialect file of it"
        raise Error(f"'{path}' is TableGen, not a dialect file", hint=hint)
    if path.endswith(".py") and not os.path.isdir(path):
        hint = "only --load-dialect on the command line runs one; in Python, import its Dialect"
        raise Error(f"'{path}' is a Python file, not a dialect file", hint=hint)
    is_folder = os.path.isdir(path)
    found = []
    for each in _files_in(path) if is_folder else [path]:
        if os.path.exists(each) and not os.path.isfile(each):  # reading it might never end
            kind = "a folder" if os.path.isdir(each) else "a pipe or a device"
            raise Error(f"'{each}' is {kind}, not a dialect file")
        opener = cache(partial(DialectFile, os.path.abspath(each) if is_folder else each))
        name = (name_at_a_glance(each) if is_folder else None) or opener().name
        if name in CORE_DIALECTS:
            raise Error(f"'{each}' describes '{name}', which no other dialect can replace")
        found.append((name, each, opener))
    for name, each, opener in found:
        _add(name, each, opener, context)


def _files_in(folder: str) -> list[str]:
    try:
        names = sorted(n for n in os.listdir(folder) if n.endswith(".json") and n[0] != ".")
    except OSError as failure:
        raise Error(f"cannot open the folder '{folder}': {failure.strerror}") from None
    if not names:
        raise Error(f"'{folder}' has no dialect files", hint="`irtext import-dialect` makes them")
    return [os.path.join(folder, name) for name in names]


def _add(name: str, path: str, opener: _Opener, context: Context) -> None:
    """Loading a file again changes nothing, so that the values made so far stay good."""
    status, whole = os.stat(path), os.path.abspath(path)
    key, known = (whole, status.st_mtime_ns, status.st_size), context.files.get(name, {})
    if key not in known:
        openers = {each: known[each] for each in known if each[0] != whole} | {key: opener}
        context.files[name] = openers
        context.offer(name, lambda: _make([read() for read in openers.values()], context))


def _make(files: list[DialectFile], context: Context) -> Dialect:
    from irtext.dialects.imported.dialect import ImportedDialect  # a run may use none of them

    return ImportedDialect(files, context)
