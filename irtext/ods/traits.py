"""What an op's traits say: facts, interfaces, the ops around it, and how its types relate."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from irtext.ods import cpp
from irtext.ods.literals import transformation
from irtext.ods.records import Record, name_of_op_class, op_name

_ALL_MATCH = {
    "AllTypesMatch": "type",
    "AllElementTypesMatch": "element type",
    "AllShapesMatch": "shape",
    "AllRanksMatch": "rank",
}


def flat_traits(record: Record) -> list[Record]:
    """Its traits, with nested lists opened and the bases of each interface added."""
    found: list[Record] = []
    for trait in record["traits"] or record["baseInterfaces"] or ():
        found += flat_traits(trait)
        if not trait.is_a("TraitList"):
            found.append(trait)
    return found


def trait_names(traits: list[Record]) -> list[str]:
    """The plain ones, without their namespaces."""
    names = [trait["trait"] or "" for trait in traits]
    return sorted({name.rpartition("::")[2] for name in names if _is_plain(name)})


def stated_effects(op: Record, traits: list[Record]) -> list[str]:
    """Either "Pure" or "HasEffects", unless the op leaves the question to C++ or to its body."""
    effects = [trait["effects"] for trait in traits if trait.is_a("MemoryEffects")]
    parts = [part for part, _ in op["arguments"] + op["results"] if part.is_a("OpVariable")]
    effects += [each for part in parts for each in part["decorators"] if each.is_a("MemoryEffect")]
    return ["HasEffects" if any(effects) else "Pure"] if effects else []


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(cpp.NAME, name)) and not name.endswith("::Trait")


def interface_names(traits: list[Record]) -> list[str]:
    return sorted({trait.interface_name for trait in traits if trait.is_a("Interface")})


def _classes_in(traits: list[Record], template: str) -> list[str]:
    for trait in traits:
        if found := re.fullmatch(rf"{template}<(.*)>::Impl", cpp.compact(trait["trait"] or "")):
            return found[1].split(",")
    return []


def parents(op: Record, traits: list[Record]) -> list[str]:
    """None, unless all of them are known."""
    found = [op.dump.find_class(name, op.namespace) for name in _classes_in(traits, "HasParent")]
    names = [op_name(each) for each in found if each and each.is_a("Op")]
    return names if len(names) == len(found) else []


def terminator(op: Record, traits: list[Record]) -> str | None:
    for name in _classes_in(traits, "SingleBlockImplicitTerminator"):
        return name_of_op_class(name, op)
    return None


def relations(op: Record, traits: list[Record]) -> Iterator[list[Any]]:
    for trait in traits:
        for kind, aspect in _ALL_MATCH.items():
            if trait.is_a(kind) and trait["values"]:
                yield ["same", aspect, trait["values"]]
        if trait.is_a("TypesMatchWith"):
            steps = transformation(trait["transformer"], op.dump, op.namespace)
            is_equality = re.search(r"equal_to|llvm::equal\(", trait["predicate"]["predExpr"] or "")
            if steps is not None:
                kind = "derived" if is_equality else "suggested"
                yield [kind, trait["rhs"], trait["lhs"], steps]
