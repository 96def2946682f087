"""People keep what irtext prints. Each stored file is from a release: never regenerate one."""

from pathlib import Path

import pytest

import irtext
from irtext import expr as E
from irtext.dtype import TypeCode
from irtext.expr.walk import bottom_up
from irtext.gpu import annotate_threads

TEXT = Path(__file__).with_name("stored_text.mlir").read_text()
WIDER_TEXT = Path(__file__).with_name("stored_text_wider.mlir").read_text()


@pytest.fixture
def module():
    return irtext.parse(TEXT)


def attributes_by_function(module, key):
    functions = [op for op in module.body.operations if key in op.attributes]
    return {op.attributes["sym_name"].value: op.attributes[key] for op in functions}


@pytest.mark.parametrize("text", [TEXT, WIDER_TEXT], ids=["first", "wider"])
def test_it_reads_back_unchanged(text):
    module = irtext.parse(text)
    assert str(module) == text
    assert str(irtext.parse(irtext.to_text(module, generic=True))) == text


def test_threads_are_suggested_in_the_same_form_again(module):
    assert len(annotate_threads(module, "sm_80")) == 3
    assert str(module) == TEXT


@pytest.mark.parametrize(
    ("function", "bindings", "value"),
    [
        ("arithmetic0", {"a": -7, "b": 5}, 4),
        ("arithmetic1", {"a": 200, "b": 2}, 27),
        ("arithmetic2", {"a": 1.0, "d": 0.0}, 0.0999755859375),
        ("logic0", {"a": 5, "b": 5}, False),
        ("logic1", {"p": False, "q": True, "x": 3.0}, 1.0),
        ("variables1", {"x": 3}, 13),
        ("memory2", {"A": [9, 9], "i": 5}, [5, 9]),
    ],
)
def test_expressions_keep_their_meaning(module, function, bindings, value):
    attribute = attributes_by_function(module, "irtext.value")[function]
    assert E.evaluate(attribute.expr, bindings) == value


def test_it_has_every_kind_of_data_type_and_of_expression(module):
    modules = (module, irtext.parse(WIDER_TEXT))
    lists = [v for each in modules for v in attributes_by_function(each, "irtext.values").values()]
    assert {each.value.code for values in lists for each in values} == set(TypeCode)

    attributes = attributes_by_function(module, "irtext.value").values()
    found = {type(node) for each in attributes for node in bottom_up(each.expr)}
    public = [getattr(E, name) for name in E.__all__]
    nodes = {each for each in public if isinstance(each, type) and issubclass(each, E.Expr)}
    assert nodes - found == {E.Expr, E.UnaryExpr, E.BinaryExpr, E.Condition, E.FloorDiv}


def test_mlir_opt_passes_it_through(mlir_opt):
    assert mlir_opt(TEXT, "--allow-unregistered-dialect").stdout == TEXT
