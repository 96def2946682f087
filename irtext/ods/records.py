"""The records that `llvm-tblgen --dump-json` writes, and the C++ classes that they stand for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from irtext.dialects.imported.predicates import snake_case
from irtext.ods.cpp import builtin_class, qualified


class Record:
    """A TableGen `def`. A field that it lacks, or leaves unset, is None."""

    def __init__(self, dump: Dump, name: str) -> None:
        self.dump = dump
        self.name = name
        self._fields: dict[str, Any] = dump.content[name]

    def __getitem__(self, field: str) -> Any:
        return self._resolved(self._fields.get(field))

    def _resolved(self, value: Any) -> Any:
        """A dag becomes a list of its arguments, each with its name."""
        if isinstance(value, list):
            return [self._resolved(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value["kind"] == "dag":
            return [(self._resolved(argument), name) for argument, name in value["args"]]
        return Record(self.dump, value["def"]) if value["kind"] == "def" else None

    def text(self, field: str) -> str:
        """With each run of white space made one space."""
        return " ".join((self[field] or "").split())

    def is_a(self, *classes: str) -> bool:
        return any(each in self._fields["!superclasses"] for each in classes)

    def chain(self, field: str) -> Iterator[Record]:
        """This record, the one that it wraps in that field, and so on."""
        record: Record | None = self
        while record:
            yield record
            record = record[field]

    @property
    def files(self) -> set[str]:
        """The names, without folders, of the files that define it."""
        return {place.rpartition(":")[0] for place in self["!locs"] or ()}

    @property
    def dialect(self) -> Record:
        """That of an op, a type or an attribute."""
        return self["opDialect"] or self["dialect"]  # type: ignore[no-any-return]

    @property
    def namespace(self) -> str:
        return self.text("cppNamespace").removeprefix("::")

    @property
    def interface_name(self) -> str:
        return self.text("cppInterfaceName") or self.text("cppClassName")  # until LLVM 14

    @property
    def cpp_code(self) -> str:
        """What it adds by hand to its class."""
        return f"{self.text('extraClassDeclaration')} {self.text('extraClassDefinition')}"


def key_of(value: Record) -> str:
    """`!dialect.mnemonic` or `#dialect.mnemonic`."""
    return f"{'!' if value.is_a('TypeDef') else '#'}{value.dialect['name']}.{value['mnemonic']}"


def op_name(op: Record) -> str:
    return f"{op.dialect['name']}.{op['opName']}"


def name_of_op_class(cpp_name: str, user: Record) -> str:
    """A file seldom includes the ops of another, so their names may have to go by convention."""
    if (found := user.dump.find_class(cpp_name, user.namespace)) and found.is_a("Op"):
        return op_name(found)
    *scopes, stem = cpp_name.removesuffix("Op").split("::")
    is_own = not scopes or scopes[-1] == user.dialect.namespace.rpartition("::")[2]
    return f"{user.dialect['name'] if is_own else scopes[-1].lower()}.{snake_case(stem)}"


class Dump:
    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content
        self.others: dict[str, Record] = {}
        """The classes of all the dumps of one import, as a file need not include those it names."""
        self.tests: dict[tuple[str, str], Any] = {}
        """What each predicate has been read as, in each namespace."""

    def all(self, kind: str) -> list[Record]:
        return [Record(self, name) for name in self.content["!instanceof"].get(kind, ())]

    @cached_property
    def values(self) -> list[Record]:
        """The types and attributes that text can name, other than the builtin ones."""
        found = self.all("AttrOrTypeDef")
        return [each for each in found if each["mnemonic"] and each.dialect["name"] != "builtin"]

    def find_class(self, name: str, namespace: str) -> Record | None:
        """The op, type, attribute, enum or interface that C++ in a namespace means by this name."""
        scopes = [] if name.startswith("::") else namespace.split("::")
        name = name.removeprefix("::")
        candidates = [qualified(*scopes[:depth], name) for depth in range(len(scopes), -1, -1)]
        candidates.append(f"mlir::{name}")  # most projects are `using namespace mlir`
        found = (self.classes.get(each) or self.others.get(each) for each in candidates)
        return next(filter(None, found), None)

    def dialect_deriving_from(self, base_class: str) -> str | None:
        """The dialect whose types have this class of its own as their C++ base."""
        name = base_class.removeprefix("::")
        for base, dialect in self._own_bases.items():
            if name and f"::{base}".endswith(f"::{name}"):
                return dialect
        return None

    @cached_property
    def _own_bases(self) -> dict[str, str]:
        types = (each for each in self.values if each.is_a("TypeDef"))
        bases = {each.text("cppBaseClassName").removeprefix("::"): each.dialect for each in types}
        return {base: dialect["name"] for base, dialect in bases.items() if not builtin_class(base)}

    @cached_property
    def classes(self) -> dict[str, Record]:
        classes = {}
        for op in self.all("Op"):
            classes[qualified(op.namespace, re.sub("^[^_]*_", "", op.name))] = op
        for enum in (*self.all("EnumAttrInfo"), *self.all("EnumInfo")):
            classes[qualified(enum.namespace, enum["className"])] = enum
        for interface in (*self.all("TypeInterface"), *self.all("AttrInterface")):
            classes[qualified(interface.namespace, interface.interface_name)] = interface
        for value in self.values:
            for namespace in (value.dialect.namespace, value.namespace or value.dialect.namespace):
                classes[qualified(namespace, value["cppClassName"])] = value
        return classes
