"""The floors are contracts in pyproject.toml. Those cannot speak of circles in general."""

import grimp


def test_no_import_circle_crosses_a_folder():
    """Imports within functions and under `TYPE_CHECKING` count too."""
    graph = grimp.build_graph("irtext", cache_dir=None)
    graph.remove_import(importer="irtext.core.tree.operations", imported="irtext.api")  # str(op)
    packages = {module.rpartition(".")[0] for module in graph.modules}
    folder = {each: each if each in packages else each.rpartition(".")[0] for each in graph.modules}
    circles = [
        (importer, imported)
        for importer in graph.modules
        for imported in graph.find_modules_directly_imported_by(importer)
        if folder[importer] != folder[imported] and graph.chain_exists(imported, importer)
    ]
    assert circles == []
