import doctest
import gzip
import io
import json
import os
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from irtext import parse, parse_attribute
from irtext.cli.main import run
from irtext.sparse import Encoding, pack

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "storage.md"
COMMAND = [sys.executable, "-c", "from irtext.cli.main import main; main()", "explain"]
BLOCKS = np.kron(np.eye(8)[::-1], np.arange(1.0, 17).reshape(4, 4))


@pytest.fixture
def explain(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def call(*arguments, status=0):
        assert run(["explain", *map(str, arguments)]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return call


@pytest.fixture
def facts(explain):
    return lambda *arguments: json.loads(explain(*arguments, "--format", "json"))


@pytest.fixture
def blocks_file(tmp_path):
    np.save(tmp_path / "blocks.npy", BLOCKS)
    return tmp_path / "blocks.npy"


def test_the_docs_show_real_output(explain, monkeypatch):
    monkeypatch.chdir(ROOT)
    pattern = r"```console\n\$ irtext explain ((?:[^'\n]|'[^']*')*)\n(.*?)```"
    shown = re.findall(pattern, PAGE.read_text("utf-8"), re.DOTALL)
    assert len(shown) == 4
    for command, output in shown:
        assert explain(*shlex.split(command)) == output


def test_the_python_examples_of_the_docs_pass():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_json_has_numbers_where_sizes_are_known_and_formulas_elsewhere(facts):
    (subject,) = facts(f"tensor<?x9xf64, {Encoding.csr(crd_width=8)}>", "--nnz", "1,000")[
        "subjects"
    ]
    assert subject["name"] == "CSR"
    assert [level["bits"] for level in subject["levels"]] == [0x1_0000, 0x4_0000]
    assert [buffer["bytes"] for buffer in subject["buffers"]] == ["(d0 + 1) * 8", 1000, 8000]
    assert subject["bytes"] == "(d0 + 1) * 8 + 9000"


def test_an_open_count_of_rows_is_bounded_by_the_extremes(facts):
    (subject,) = facts(f"tensor<10x10xf64, {Encoding.dcsr()}>", "--nnz", 10)["subjects"]
    one_row = np.zeros((10, 10))
    one_row[0] = 1
    extremes = [pack(matrix, Encoding.dcsr()).nbytes for matrix in (one_row, np.eye(10))]
    assert subject["bytes_range"] == extremes


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([f"tensor<4x4xf32, {Encoding.bsr(2, 3)}>"], "blocks of 3 do not divide"),
        ([f"tensor<4x300xf32, {Encoding.csr(crd_width=8)}>"], "crdWidth = 8 is too small"),
        ([Encoding.csr(pos_width=8), "--nnz", 256], "posWidth = 8 is too small"),
        ([Encoding.bsr(2, 2), "--nnz", 5], "rounded up to 8"),
        ([Encoding.n_out_of_m(2, 4), "--nnz", 5], "--nnz changes nothing"),
        ([f"tensor<9x9xi4, {Encoding.csr()}>", "--nnz", 9], "bit by bit, the values take 5 bytes"),
        ([Encoding.bsr(16, 16)], "with smaller blocks"),
        ([f"#A = {Encoding.coo()} tensor<4x4xi8, #A>"], "tensor<4x4xi8, #A>"),
        ([f"tensor<4x4xf64, {Encoding.n_out_of_m(2, 4)}>", "--target", "sm_80"], "Does not suit"),
        ([Encoding.csr(), "--target", "sm_80"], "take only n:m formats"),
        (["bf16", "--target", "sm_80"], "Suits sm_80"),
        (["f16", "--target", "gfx1250"], "Not known for gfx1250"),
        ([Encoding.csr(pos_width=8), "--target", "sm_80"], "turn off mlir-opt's GPU path"),
        (["CSR"], "CSR: compressed sparse rows"),
        (["dcsc"], "DCSC: doubly compressed sparse columns"),
        (["BSR 4x2"], "BSR 4x2: block sparse rows"),
        (["2:4"], "2:4: structured sparsity"),
        (["void"], "MLIR none"),
        ([Encoding.n_out_of_m(4, 16)], "Example: 4x16"),
        (["float32x4"], "MLIR vector<4xf32> bytes 16"),
        (["#irtext.dtype<int8>"], "range -128 to 127"),
        (["tensor<1024x2xf32>"], "8,192 bytes (8.0 KiB)"),
    ],
)
def test_it_says_what_matters(explain, arguments, words):
    assert words in " ".join(explain(*arguments).split())


def test_a_file_gives_each_type_once_and_then_its_unused_encodings(facts, monkeypatch):
    text = f"""#Rows = {Encoding.csr()}
        #Spare = {Encoding.coo()}
        func.func private @f(tensor<4x4xf32, #Rows>) -> tensor<4x4xf32, #Rows>
        // -----
        func.func private @g(tensor<8x8xi8, {Encoding.dcsr()}>)"""
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    found = [(each["name"], each["alias"], each["place"]) for each in facts("-")["subjects"]]
    assert found == [
        ("CSR", "#Rows", "<stdin>:3"),
        ("DCSR", None, "<stdin>:5"),
        ("COO", "#Spare", None),
    ]


def test_a_file_may_hold_custom_syntax_of_any_dialect(facts, tmp_path):
    path = tmp_path / "model.mlir"
    path.write_text(f"%sum = stablehlo.add %a, %a : tensor<4x4xf32, {Encoding.csc()}>")
    assert [each["name"] for each in facts(path)["subjects"]] == ["CSC"]


def test_the_ranking_gives_the_bytes_that_pack_gives(facts, blocks_file):
    *fitting, last = facts("--data", blocks_file)["data"]["formats"]
    assert [each["name"] for each in fitting] == ["BSR 4x4", "CSR", "CSC", "DCSR", "DCSC", "COO"]
    assert last["reason"].endswith("its 2:4 group has 4 non-zeros")
    for each in fitting:
        encoding = parse_attribute(each["encoding"])
        assert (encoding.pos_width, encoding.crd_width) == (8, 8)
        assert pack(BLOCKS, encoding).nbytes == each["bytes"]


@pytest.mark.parametrize("columns", [40, 80, 200])
def test_lines_fit_and_the_encodings_can_be_pasted(explain, blocks_file, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    output = explain(Encoding.bsr(2, 2), "--data", blocks_file)
    assert max(map(len, output.splitlines())) <= columns
    uses = "module attributes {a.all = [#BSR_4x4, #CSR, #CSC, #DCSR, #COO]} {}"
    assert str(parse(output[output.index("#BSR") :] + uses)).count(".encoding<") == 5


def test_the_chart_tells_the_small_formats_apart_beside_huge_ones(explain, tmp_path):
    np.save(tmp_path / "thin.npy", np.eye(512))
    bars = dict(re.findall(r"(?m)^(\S+).* (█\S*)$", explain(tmp_path / "thin.npy")))
    assert bars["2:4"].endswith(">") and bars["dense"].endswith(">")
    assert 15 < len(bars["CSR"]) < len(bars["DCSR"])


def test_data_is_judged_against_the_given_type(facts, blocks_file):
    report = facts(f"tensor<?x32xf16, {Encoding.dcsr()}>", "--data", blocks_file)
    assert report["subjects"][0]["bytes"] == pack(BLOCKS.astype("f2"), Encoding.dcsr()).nbytes
    assert report["data"]["element_type"] == "f16"
    verdict = facts(Encoding.n_out_of_m(2, 4), "--data", blocks_file)["subjects"][0]["data"]
    assert not verdict["fits"] and "(0, 30)" in verdict["reason"]


def test_every_file_format_gives_the_same_answer(facts, tmp_path, blocks_file):
    scipy.io.mmwrite(tmp_path / "a.mtx", scipy.sparse.coo_array(BLOCKS))
    (tmp_path / "b.mtx.gz").write_bytes(gzip.compress((tmp_path / "a.mtx").read_bytes()))
    scipy.sparse.save_npz(tmp_path / "c.npz", scipy.sparse.csc_array(BLOCKS))
    np.savez(tmp_path / "d.npz", weights=BLOCKS)
    rankings = [facts(path)["data"]["formats"] for path in tmp_path.iterdir()]
    assert rankings == [rankings[0]] * 5


def test_a_huge_shape_is_measured_without_its_buffers(facts, tmp_path):
    path = tmp_path / "huge.mtx"
    path.write_text(f"%%MatrixMarket matrix coordinate real general\n{10**12} {10**12} 1\n5 6 1\n")
    sizes = {each["name"]: each["bytes"] for each in facts(path)["data"]["formats"]}
    assert (sizes["COO"], sizes["CSR"]) == (2 + 16 + 8, 10**12 + 1 + 8 + 8)


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"1,2\n3,4\n",
        b"%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n",
        b"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1\n",
        b"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1\0\n",
        b"%%MatrixMarket matrix array real symmetric\n1 3\n1\n2\n3\n",
        saved(np.save, BLOCKS)[:200],
        saved(np.save, np.array([None])),
        saved(np.save, np.array(["a"])),
        saved(np.save, 1.0),
        saved(np.savez, BLOCKS)[:200],
        saved(np.savez, BLOCKS, BLOCKS),
        saved(np.savez, format="csr", shape=(2, 2), data=[1], indices=[0], indptr=[0, 9, 1]),
    ],
    ids=len,
)
def test_a_bad_data_file_gets_one_clear_line(explain, tmp_path, content):
    path = tmp_path / "bad"
    path.write_bytes(content)
    assert re.fullmatch(
        r"error: cannot read data file '.*bad': .+\n", explain("--data", path, status=1)
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 1, "nothing to explain"),
        (["flaot32"], 1, "did you mean float32?"),
        (["missing.mlir"], 1, "cannot open input file"),
        (["--data", "missing.mtx"], 1, "No such file"),
        (["tensor<4xf32"], 1, "<argument>:1:"),
        (["#sparse_tensor<slice(0, 1, 1)>"], 1, "cannot explain"),
        (["f32", "--nnz", 3], 1, "--nnz needs a sparse encoding"),
        ([f"tensor<2x2xf32, {Encoding.csr()}>", "--nnz", 5], 1, "more than the 4 values"),
        (["f32", "--nnz", -3], 2, "expected a whole number"),
        (["f32", "--targ", "sm_80"], 2, "unrecognized arguments"),
        (["f32", "--target", "sm80"], 1, "unknown target"),
    ],
)
def test_mistakes_are_reported(explain, arguments, status, message):
    assert message in explain(*arguments, status=status)


def test_user_text_is_neither_markup_nor_a_control_sequence(explain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "[red]:smile:\x1b[2J\a.npy"
    np.save(name, BLOCKS)
    assert explain(name).startswith(r"[red]:smile:\x1b[2J\x07.npy: 32x32")
    assert "\x1b" not in explain("--data", "\x1b[2J", status=1)
    assert "\x1b" not in explain('tensor<4x!my.type<"\x1b[2J">>')


def test_without_numpy_all_but_data_works():
    command = [*COMMAND, str(Encoding.csr())]
    command[2] = f"import sys; sys.modules['numpy'] = None; {command[2]}"
    assert b"Example: 4x6" in subprocess.check_output(command)
    done = subprocess.run([*command, "--data", "a.mtx"], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.endswith('pip install ".[arrays]"\n')


def test_an_ascii_terminal_gets_colour_and_ascii_bars(blocks_file):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    with subprocess.Popen([*COMMAND, blocks_file], stdout=theirs, env=environment) as process:
        output = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
    assert b"\x1b[" in output and b"\\u" not in output


QUANTIZED = f"tensor<32x32x!quant.uniform<u8:f32, 0.25:3>, {Encoding.csr(crd_width=8)}>"


def test_quantized_elements_are_sized_as_they_are_stored(explain):
    (subject,) = json.loads(explain("--format=json", "--nnz", 10, QUANTIZED))["subjects"]
    values = subject["buffers"][-1]
    assert (values["type"], values["bytes"]) == ("memref<?xui8>", 10)
    assert "Each !quant.uniform<u8:f32, 2.500000e-01:3> is stored as ui8." in subject["notes"]


def test_real_numbers_fit_quantized_elements(explain, tmp_path):
    np.save(tmp_path / "weight.npy", BLOCKS / 8)
    facts = json.loads(explain("--format=json", "--data", tmp_path / "weight.npy", QUANTIZED))
    (subject,) = facts["subjects"]
    assert subject["data"]["fits"]
    assert subject["buffers"][-1]["bytes"] == np.count_nonzero(BLOCKS)
    assert facts["data"]["element_type"] == "ui8"


def test_elements_that_no_buffer_can_hold_are_named(explain):
    message = explain(f"tensor<4x4x!stablehlo.token, {Encoding.csr()}>", status=1)
    assert "no memref can hold '!stablehlo.token'" in message


@pytest.mark.parametrize("named", [Encoding.csr(), Encoding.bsr(2, 2), Encoding.n_out_of_m(2, 4)])
def test_every_stored_value_of_an_example_is_the_explicit_one(facts, explain, named):
    text = str(named).replace(" }>", ", explicitVal = 2.5 : f32 }>")
    example = facts(text)["subjects"][0]["example"]
    (values,) = example["buffers"]["values"]
    assert values == [each for each in example["elements"] if each] == [2.5] * len(values)
    assert "2.5 2.5 2.5 2.5" in explain(text)


def test_the_orders_of_the_dimensions_are_ranked_and_the_pattern_counts_each_entry(facts, tmp_path):
    tensor = np.zeros((40, 3, 5))
    tensor[:, :, 2] = 1
    np.save(tmp_path / "t.npy", tensor)
    data = facts("--data", tmp_path / "t.npy")["data"]
    assert data["formats"][0]["name"] == "CSF (d2, d1, d0)" and len(data["formats"]) == 7
    assert data["pattern"] == {"cell": [3, 1], "counts": [[3, 3, 3]] * 13 + [[1, 1, 1]]}


def test_the_modes_in_which_an_encoding_runs_are_told(explain):
    assert "Runs only with --sparsifier=enable-runtime-library=false" in explain("2:4")
    output = explain(Encoding(["batch"]))
    assert "Runs in neither mode" in output and "(d0) -> (d0 : dense)" in output
