import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import irtext
from irtext import ir
from irtext.cli.main import run

BRANCHES = """
func.func @main(%b: i1, %x: f32) -> f32 {
  cf.cond_br %b, ^yes, ^no
^yes:
  %y = func.call @twice(%x) : (f32) -> f32
  %z = func.call @twice(%y) : (f32) -> f32
  return %z : f32
^no:
  return %x : f32
}
func.func private @twice(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32
  return %y : f32
}
"""


def parse(text):
    return irtext.parse(text, allow_unknown=True, verify=False)


def edges(dot):
    """Each by the first lines of its ends, and its own label."""
    names = dict(re.findall(r'^ *(n\d+) \[label="([^"\\]*)', dot, re.MULTILINE))
    found = re.findall(r'(n\d+) -> (n\d+)(?: \[label="([^"]*))?', dot)
    return [(names[start], names[end], label) for start, end, label in found]


def test_values_flow_to_their_users_and_a_number_stands_in_its_user():
    dot = ir.graph(parse(BRANCHES).body.operations[1])
    assert edges(dot) == [("argument 0", "arith.mulf", ""), ("arith.mulf", "func.return", "")]
    assert "(_, 2.0)" in dot


def test_values_flow_into_a_loop_and_out_of_it():
    dot = ir.graph(
        parse("""func.func @f(%n: index, %x: f32) -> f32 {
          %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
            %t = arith.addf %s, %x : f32
            scf.yield %t : f32
          }
          return %r : f32 }""")
    )
    path = ["argument 1", "scf.for", "argument 1", "arith.addf", "scf.yield", "results"]
    assert {(*ends, "") for ends in zip(path, [*path[1:], "func.return"], strict=True)} < set(
        edges(dot)
    )


def test_blocks_and_calls_have_labelled_edges():
    module = parse(BRANCHES)
    assert edges(ir.graph(module, "blocks")) == [
        ("^bb0", "^bb1", "true"),
        ("^bb0", "^bb2", "false"),
    ]
    assert edges(ir.graph(module, "calls")) == [("@main", "@twice", "2 calls")]


def test_weights_are_not_shown():
    dot = ir.graph(parse("%0 = arith.constant dense<[777, 778]> : tensor<2xi32>\nmy.use %0"))
    assert "2xi32" in dot
    assert "777" not in dot


def test_a_large_function_is_drawn_whole_with_few_nodes():
    chain = "".join(f"%v{n + 1} = arith.negf %v{n} : f32\n" for n in range(999))
    dot = ir.graph(parse(f"func.func @f(%v0: f32) {{ {chain} return }}"), max_nodes=10)
    assert "1000 nodes, drawn 100 to a box" in dot
    assert len(edges(dot)) == 9


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_the_users_text_as_it_is():
    dot = ir.graph(parse(r'"a.\"];x[\\N&lt;<b>\0A\\"() : () -> ()'))
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    texts = [each.text for each in ElementTree.fromstring(svg.stdout).findall(".//{*}text")]
    assert 'a."];x[\\N&lt;<b>\\n\\' in texts


def test_a_misspelled_function_gets_a_hint(tmp_path, capsys):
    (path := tmp_path / "in.mlir").write_text(BRANCHES)
    assert run(["graph", str(path), "--function", "twise"]) == 1
    assert "@twice" in capsys.readouterr().err


def test_a_function_may_be_named_as_the_summary_prints_it(tmp_path, capsys):
    (path := tmp_path / "in.mlir").write_text(BRANCHES.replace("@twice", '@"\\C3\\A9"'))
    assert run(["graph", str(path), "--function", '@"\\C3\\A9"']) == 0
    assert "arith.mulf" in capsys.readouterr().out
