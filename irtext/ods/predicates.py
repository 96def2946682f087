"""Turns a constraint's C++ predicate into a test. What no pattern matches becomes None: unknown."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from irtext.dialects.imported.predicates import BUILTIN_CLASSES
from irtext.ods import cpp
from irtext.ods.cpp import MLIR, NAME
from irtext.ods.literals import scalar_type
from irtext.ods.records import Record, key_of

Test = Any

_SUBJECT = r"(\$_self(?:\.\w+\(\))*?)"
_each_item = re.compile(r"all_of\(\$_self,\[&?\]\([\w:]+\)\{returnattr&&\(@\);\}\)").fullmatch
_applied = re.compile(r"\[\]\([\w:]+\)\{return@;\}\((.*)\)").fullmatch


def read_predicate(predicate: Record | None, namespace: str) -> Test:
    if predicate is None:
        return None
    known, key = predicate.dump.tests, (predicate.name, namespace)
    if key not in known:
        known[key] = _read_anew(predicate, namespace)
    return known[key]


def _read_anew(predicate: Record, namespace: str) -> Test:
    if predicate.is_a("CPred"):
        return _Expression(predicate, namespace).read(cpp.compact(predicate["predExpr"]))
    tests = [read_predicate(child, namespace) for child in predicate["children"] or ()]
    if predicate.is_a("And", "Or"):
        return _combined("all" if predicate.is_a("And") else "any", tests)
    if predicate.is_a("Neg"):
        return _negated(tests[0])
    if predicate.is_a("SubstLeaves") and predicate["pattern"] == "$_self":
        return _at(cpp.compact(predicate["replacement"]), tests[0])
    if predicate.is_a("Concat") and predicate["children"][0].is_a("SubstLeaves"):
        # A lambda, whose parameter stands for `$_self` in its body.
        body = read_predicate(predicate["children"][0]["children"][0], namespace)
        wrapper = cpp.compact(f"{predicate['prefix']}@{predicate['suffix']}")
        if _each_item(wrapper):
            return body and ["each", body]
        if found := _applied(wrapper):
            return _at(found[1], body)
    return None


def _combined(operator: str, tests: list[Test]) -> Test:
    parts: list[Test] = []
    for test in tests:
        for part in test[1:] if isinstance(test, list) and test[0] == operator else [test]:
            if part not in parts and not (part is True and operator == "all"):
                parts.append(part)
    if not parts:
        return operator == "all"
    return parts[0] if len(parts) == 1 else [operator, *parts]


def _negated(test: Test) -> Test:
    return None if test is None else ["not", test]


def _at(subject: str, test: Test) -> Test:
    path = cpp.getters(subject)
    if path is None or test is None:
        return None
    return ["at", path, test] if path and test is not True else test


class _Expression:
    def __init__(self, predicate: Record, namespace: str) -> None:
        self._dump = predicate.dump
        self._namespace = namespace

    def read(self, code: str) -> Test:
        code = cpp.unwrapped(code)
        if len(cpp.split(code, "?")) > 1:
            return None
        for separator, operator in (("||", "any"), ("&&", "all")):
            if len(parts := cpp.split(code, separator)) > 1:
                return _combined(operator, [*map(self.read, parts)])
        if code == "true":
            return True
        if code.startswith("!") and not re.search("[=!]=|[<>]=?[0-9]", code):
            return _negated(self.read(code[1:]))
        if found := re.fullmatch(rf"{MLIR}isa<({NAME}(?:,{NAME})*)>\({_SUBJECT}\)", code):
            return _at(found[2], self._classes(found[1]))
        if found := re.fullmatch(rf"{_SUBJECT}\.isa<({NAME}(?:,{NAME})*)>\(\)", code):
            return _at(found[1], self._classes(found[2]))
        for pattern, make in _QUESTIONS.items():
            if found := re.fullmatch(_SUBJECT + pattern, code):
                return _at(found[1], make(*found.groups()[1:]))
        return None

    def _classes(self, names: str) -> Test:
        return _combined("any", [*map(self._class, names.split(","))])

    def _class(self, name: str) -> Test:
        found, builtin = self._dump.find_class(name, self._namespace), cpp.builtin_class(name)
        if found and found.is_a("AttrOrTypeDef"):
            return ["is", key_of(found)]
        if builtin in ("Type", "Attribute"):
            return True
        if builtin in BUILTIN_CLASSES:
            return ["is", builtin]
        if builtin and (scalar := scalar_type(builtin)):
            return ["type", scalar]
        if found and found.is_a("Interface"):
            return ["implements", found.interface_name]
        return None


def _integer(sign: str, width: str) -> Test:
    return ["integer", sign.lower() or None, int(width) if width else None]


def _shape(sizes: str) -> Test:
    return ["shape", [int(size) for size in sizes.split(",")]]


_INDEX, _FLOAT, _SIGNLESS = ["is", "IndexType"], ["is", "FloatType"], _integer("Signless", "")
_NUMBER = "-?[0-9]{1,20}"

_QUESTIONS: dict[str, Callable[..., Test]] = {
    r"\.is(Signless|Signed|Unsigned|)Integer\(([0-9]{0,8})\)": _integer,
    r"\.is(F16|BF16|TF32|F32|F64|F80|F128)\(\)": lambda name: ["type", name.lower()],
    r"\.isIndex\(\)": lambda: _INDEX,
    r"\.isIntOrIndex\(\)": lambda: ["any", _integer("", ""), _INDEX],
    r"\.isIntOrFloat\(\)": lambda: ["any", _integer("", ""), _FLOAT],
    r"\.isSignlessIntOrIndex\(\)": lambda: ["any", _SIGNLESS, _INDEX],
    r"\.isSignlessIntOrFloat\(\)": lambda: ["any", _SIGNLESS, _FLOAT],
    rf"\.hasTrait<{MLIR}ValueSemantics>\(\)": lambda: ["is", "ValueSemantics"],
    r"\.(hasRank|hasStaticShape|isScalable|allDimsScalable)\(\)": lambda name: ["is", name],
    r"\.isNegative\(\)": lambda: ["<", 0],
    r"\.isStrictlyPositive\(\)": lambda: [">", 0],
    rf"\.getShape\(\)==ArrayRef<int64_t>\(\{{({_NUMBER}(?:,{_NUMBER})*)\}}\)": _shape,
    rf"(==|!=|<=|>=|<|>)({_NUMBER})": lambda operator, number: [operator, int(number)],
}
"""By what follows the subject."""
