"""The public names and flags are exactly those of `public_surface.txt`, and each is documented."""

import inspect
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

import irtext
from irtext import dialects, expr, ir
from irtext.check.lints import LINTS
from irtext.cli import main
from irtext.cli.opt_flags import FLAGS
from irtext.compiling import running_build
from irtext.core.declarations.definition import OpDefinition
from irtext.dialects.sparse_tensor.types import StorageSpecifierType
from irtext.dialects.ub import PoisonAttr

HERE = Path(__file__).parent
MANUAL = "".join(page.read_text() for page in HERE.parent.glob("docs/*.md"))

# Some members exist on the instances of these classes only.
INSTANCES = {
    irtext.Error: irtext.Error("a fault"),
    ir.RankedType: ir.TensorType([1], ir.f32),
    ir.ShapedType: ir.UnrankedTensorType(ir.f32),
    dialects.Enumeration: dialects.Enumeration("a", "b", ["c"]),
    dialects.DialectType: StorageSpecifierType,
    dialects.DialectAttribute: PoisonAttr,
    expr.Expr: expr.var(),
}


def read_listing():
    """By section, each line that is not indented, with the members below it."""
    sections = {}
    for line in (HERE / "public_surface.txt").read_text().splitlines():
        if line.startswith("["):
            entries = sections[line.strip("[]")] = {}
        elif line.startswith(" "):
            entries[next(reversed(entries))].append(line.strip())
        elif line and not line.startswith("#"):
            entries[line] = []
    return sections


LISTING = read_listing()
MODULES = [section for section in LISTING if section.startswith("irtext")]
COMMANDS = [section for section in LISTING if section.startswith("$")]


def name_of(entry):
    return entry.partition("(")[0]


def promises(module_name):
    """Each line with the object that it stands for."""
    module = import_module(module_name)
    for entry, members in LISTING[module_name].items():
        value = getattr(module, name_of(entry))
        yield entry, value
        for member in members:
            owner = value if hasattr(value, name_of(member)) else INSTANCES.get(value, value)
            yield f"{name_of(entry)}.{member}", getattr(owner, name_of(member))


def parameters_of(value):
    if value is dialects.Dialect.op:  # which passes its arguments on
        value = OpDefinition
    if inspect.isclass(value) and inspect.isfunction(value.__init__):  # a compiled one is not
        value = value.__init__
    signature = inspect.signature(value)
    return [each for each in signature.parameters.values() if each.name != "self"]


def broken_parameters(entry, value):
    """Those that a call written against the listing would trip over."""
    listed = entry[entry.index("(") + 1 : -1]
    promised, actual = parameters_of(eval(f"lambda {listed}: None")), parameters_of(value)
    by_name = {each.name: each for each in actual}
    for position, wanted in enumerate(promised):
        if wanted.kind in (wanted.KEYWORD_ONLY, wanted.VAR_KEYWORD):
            found = by_name.get(wanted.name)
        else:
            found = actual[position] if position < len(actual) else None
        if found and keeps(found, wanted):
            del by_name[found.name]
        else:
            yield wanted.name
    for name, extra in by_name.items():
        is_variadic = extra.kind in (extra.VAR_POSITIONAL, extra.VAR_KEYWORD)
        if extra.default is extra.empty and not is_variadic:
            yield name


def keeps(found, wanted):
    is_named_alike = (found.name, found.kind) == (wanted.name, wanted.kind)
    has_default = found.default is not found.empty
    return (is_named_alike or wanted.kind is wanted.POSITIONAL_ONLY) and (
        has_default if wanted.default is ... else found.default == wanted.default
    )


def is_in_the_manual(word):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", MANUAL)


@pytest.mark.parametrize("module", MODULES)
def test_a_module_exports_the_listed_names(module):
    assert sorted(import_module(module).__all__) == sorted(map(name_of, LISTING[module]))


@pytest.mark.parametrize("module", MODULES)
def test_members_and_parameters_are_as_listed(module):
    assert not [
        (entry, parameter)
        for entry, value in promises(module)
        if "(" in entry
        for parameter in broken_parameters(entry, value)
    ]


@pytest.mark.parametrize(
    "changed",
    [
        lambda text, *, strict=False: 0,
        lambda source, name=None, *, strict=False: 0,
        lambda text, other=None, name=None, *, strict=False: 0,
        lambda text, name=None, *, strict=True: 0,
        lambda text, name=None, *, strict=False, required: 0,
    ],
)
def test_a_change_that_breaks_callers_is_noticed(changed):
    assert list(broken_parameters("f(text, name=None, *, strict=False)", changed))


@pytest.mark.skipif(running_build() == "compiled", reason="mypyc drops docstrings")
@pytest.mark.parametrize("module", MODULES)
def test_each_name_method_and_property_has_a_docstring(module):
    def has_docstring(entry, value):
        if "." not in name_of(entry):
            return value.__doc__
        is_field = not isinstance(value, property | cached_property) and "(" not in entry
        return is_field or inspect.getdoc(value)

    assert [entry for entry, value in promises(module) if not has_docstring(entry, value)] == []


@pytest.mark.parametrize("section", LISTING)
def test_the_manual_mentions_each_name_and_flag(section):
    names = set(map(name_of, LISTING[section])) - {"-h"}
    assert sorted(name for name in names if not is_in_the_manual(name)) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_the_listed_flags(command, capsys):
    if command == "$ irtext-opt":
        flags = {re.split(r"[ =\[]", flag.usage)[0] for flag in FLAGS}
    else:
        assert main.run([*command.split()[2:], "--help"]) == 0
        options = capsys.readouterr().out.partition("options:")[2]
        flags = set(re.findall(r"(?:^  |, )(--?[\w-]+)", options, re.MULTILINE))
    assert flags == set(LISTING[command])


def test_the_warnings_have_the_listed_names():
    assert sorted(LINTS) == sorted(LISTING["warnings"])
