"""The modules of `irtext.expr` import each other at the top, in one direction."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import irtext.expr

TREES = {
    path.stem: ast.parse(path.read_text())
    for path in Path(irtext.expr.__file__).parent.glob("[a-z]*.py")
}


def siblings_imported_by(tree):
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "irtext.expr":
            yield from (each.name for each in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module.startswith("irtext.expr."):
            yield statement.module.rpartition(".")[2]


def test_no_function_imports():
    importing = [
        function.name
        for tree in TREES.values()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(function))
    ]
    assert importing == []


def test_the_modules_can_be_put_in_order():
    graph = {name: set(siblings_imported_by(tree)) for name, tree in TREES.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("expression") < order.index("types") < order.index("base")
