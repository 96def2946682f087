"""Gathers dialects from any number of dumps, each of which may hold parts of several."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from irtext.core.dialect_names import CORE_DIALECTS
from irtext.diagnostics import Error
from irtext.dialects.imported.files import Entry, is_dialect_name
from irtext.ods.literals import UNREAD
from irtext.ods.ops import describe_op
from irtext.ods.records import Dump, Record, key_of, op_name
from irtext.ods.values import describe_value

_DEFAULT_PARSERS = {"!": "useDefaultTypePrinterParser", "#": "useDefaultAttributePrinterParser"}


class Dialects:
    def __init__(self, own_files: Collection[str]) -> None:
        self._own_files = own_files
        self._all: dict[str, Entry] = {}
        self._classes: dict[str, Record] = {}
        self._wanted: set[str] = set()
        self._unread: dict[tuple[str, str], str] = {}

    def learn(self, dump: Dump, source: str) -> None:
        """Every dump comes here before any goes to `add`."""
        with _expecting_ods(source):
            self._classes |= dump.classes
        dump.others = self._classes

    def add(self, dump: Dump, source: str) -> None:
        """Raises `Error`, and adds nothing, if the dump cannot be used."""
        with _expecting_ods(source):
            self._add(dump, source)

    def _add(self, dump: Dump, source: str) -> None:
        ops = dump.all("Op")
        found = {each.dialect["name"]: each.dialect for each in (*ops, *dump.values)}
        dialects = {name: self._copy_of(record, source) for name, record in found.items()}
        for op in ops:
            entries = dialects[op.dialect["name"]]["ops"]
            if op["opName"] not in entries and op.dialect["name"] not in CORE_DIALECTS:
                entries[op["opName"]] = entry = describe_op(op)
                self._note_unread(op, op_name(op), entry.get("attributes", ()))
        for value in dump.values:
            entries = dialects[value.dialect["name"]]["values"]
            key = ("!" if value.is_a("TypeDef") else "#") + value["mnemonic"]
            if key not in entries and value.dialect["name"] not in CORE_DIALECTS:
                entries[key] = entry = describe_value(value)
                parameters = [(each["name"], each) for each in entry.get("parameters", ())]
                self._note_unread(value, key_of(value), parameters)
        # A dialect of which a file merely includes some types would replace its whole file.
        own_values = [each for each in dump.values if not each.files.isdisjoint(self._own_files)]
        chosen = [*ops, *own_values] or ([] if self._own_files else dump.values)
        self._wanted.update(each.dialect["name"] for each in chosen)
        self._all |= dialects

    def _note_unread(self, owner: Record, name: str, parts: Iterable[tuple[str, Entry]]) -> None:
        for part, entry in parts:
            if code := entry.pop(UNREAD, None):
                self._unread[owner.dialect["name"], f"'{part}' of {name}"] = code

    def unread_defaults(self) -> dict[str, str]:
        """The C++ of each default in the wanted dialects that irtext cannot work out."""
        found = sorted(self._unread.items())
        return {part: code for (dialect, part), code in found if dialect in self._wanted}

    def _copy_of(self, dialect: Record, source: str) -> Entry:
        name = dialect["name"]
        if not is_dialect_name(name):
            raise Error(f"'{source}' has a dialect with the invalid name '{name}'")
        known = self._all.get(name)
        if known is None:
            open_ = [sigil for sigil, field in _DEFAULT_PARSERS.items() if not dialect[field]]
            known = {"name": name, "namespace": dialect.namespace, "open": open_}
        if known["namespace"] != dialect.namespace:
            raise Error(
                f"'{source}' has a second dialect named '{name}'",
                hint=f"import {known['namespace']} and {dialect.namespace} into separate folders",
            )
        return known | {table: dict(known.get(table, {})) for table in ("values", "ops")}

    def wanted(self) -> list[Entry]:
        """Those that have an op, or a type or attribute in one of the files that were asked for."""
        return [_with_open_kinds(self._all[name]) for name in sorted(self._wanted)]


def _with_open_kinds(dialect: Entry) -> Entry:
    """Where ODS lists no type at all, or no attribute, C++ may have some whatever the flags say."""
    listed = {key[0] for key in dialect["values"]}
    return dialect | {"open": [s for s in "!#" if s in dialect["open"] or s not in listed]}


@contextmanager
def _expecting_ods(source: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as fault:
        hint = f"{type(fault).__name__}: {fault}"
        raise Error(f"the records of '{source}' are not those of ODS", hint=hint) from None
