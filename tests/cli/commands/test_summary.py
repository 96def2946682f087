import json
from textwrap import indent

import pytest

import irtext
from irtext.cli.main import run

LOOP = "func.func @f(%n: index) { scf.for %i = %n to %n step %n { } return }\n"
LOOP_OPS = {"builtin.module": 1, "func.func": 1, "scf.for": 1, "scf.yield": 1, "func.return": 1}


@pytest.fixture
def summarise(tmp_path, capsys, monkeypatch):
    def summarise(content, *flags):
        monkeypatch.setenv("COLUMNS", "80")
        path = tmp_path / "in.mlir"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert run(["summary", str(path), *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "json" in flags else out

    return summarise


def test_the_module_and_implied_ops_count(summarise):
    assert summarise(LOOP, "--format", "json")["ops"] == LOOP_OPS


def test_bytecode_has_the_ops_of_its_text(summarise):
    assert summarise(irtext.to_bytecode(irtext.parse(LOOP)), "--format", "json")["ops"] == LOOP_OPS


def test_an_empty_file_is_an_empty_module(summarise):
    assert summarise("", "--format", "json")["ops"] == {"builtin.module": 1}


def test_chunks_add_up(summarise):
    ops = summarise(f"{LOOP}// -----\n{LOOP}", "--format", "json")["ops"]
    assert ops == dict.fromkeys(LOOP_OPS, 2)


DUMP = "// -----// IR Dump After CSE (cse) //----- //\n"
OLD_F, NEW_F, G = (
    f"func.func @{name}() {{\n  {op}\n  return\n}}\n"
    for name, op in (("f", "x.old"), ("f", "x.new"), ("g", "x.other"))
)


@pytest.mark.parametrize(
    "first",
    [f"module {{\n{indent(OLD_F + G, '  ')}}}\n\n\n", f"{OLD_F}\n{DUMP}{G}\n"],
    ids=["a module", "only functions"],
)
@pytest.mark.parametrize("last", ["", f"{DUMP}func.func @f() {{\n  x.la"], ids=["whole", "cut off"])
def test_a_log_gives_the_last_state_of_every_function(summarise, first, last):
    found = summarise(f"{DUMP}{first}{DUMP}{NEW_F}\n{last}", "--format", "json")
    assert {name for name in found["ops"] if name.startswith("x.")} == {"x.new", "x.other"}
    assert "after the log's" in found["notes"][0]


def test_an_op_of_a_log_has_its_line_in_the_log(summarise):
    last = "module {\n  %0 = tensor.empty() : tensor<4xf32>\n}\n\n\n"
    found = summarise(f"{DUMP}module {{\n}}\n\n\n{DUMP}{last}", "--format", "json")
    assert found["intermediates"][0]["place"]["line"] == 8


def test_an_unknown_function_has_its_signature(summarise):
    text = summarise("tt.func @k(%p: !tt.ptr<f16>, %n: i32, %m: i32) -> f32 {\n tt.return\n}")
    assert "  @k(!tt.ptr<f16>, 2 x i32) -> f32\n" in text


def test_long_names_are_whole_within_the_width_and_stay_text(summarise):
    names = [f"layer_{n}_{'weight_' * 12}\\1B" for n in range(2)]
    value = ": memref<2xi8> = dense<[1, 2]>"
    text = summarise("".join(f'memref.global @"{name}" {value}\n' for name in names))
    assert max(map(len, text.splitlines())) <= 80
    assert all(name.replace("\\1B", "\\x1b") in "".join(text.split()) for name in names)


@pytest.mark.parametrize("command", ["summary", "graph"])
def test_a_fault_in_the_text_is_an_error_with_its_place(command, tmp_path, capsys):
    (path := tmp_path / "bad.mlir").write_text("func.func @f() {")
    assert run([command, str(path)]) == 1
    assert "bad.mlir:1:" in capsys.readouterr().err


def test_graph_finds_a_function_by_its_path(tmp_path, capsys):
    module = "module @{} {{ func.func @f(%x: f32) {{ %0 = math.{} %x : f32\n return }} }}\n".format
    (path := tmp_path / "two.mlir").write_text(module("a", "sin") + module("b", "tanh"))
    assert run(["graph", str(path), "--function", "b::f"]) == 0
    assert "math.tanh" in capsys.readouterr().out
