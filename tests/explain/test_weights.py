import json
import os
import pty
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from irtext import parse_attribute
from irtext.cli.main import run
from irtext.explain.data import data_facts
from irtext.explain.weights import weight_facts
from irtext.ir import f32
from irtext.sparse import pack
from irtext.sparse.elements import elements_of

RANDOM = np.random.default_rng(0)
FULL = RANDOM.uniform(1, 2, (24, 32)).astype(np.float32)
TWO_OF_FOUR = -FULL * np.tile(np.float32([1, 0, 0, 1]), 8)  # whose zeros are -0.0


def type_of(array):
    return f"tensor<{'x'.join(map(str, array.shape))}xf32>"


def inline(array):
    return f'dense<"0x{array.tobytes().hex()}"> : {type_of(array)}'


def section(**arrays):
    blobs = ", ".join(f'{key}: "0x04000000{each.tobytes().hex()}"' for key, each in arrays.items())
    return f"\n{{-# dialect_resources: {{builtin: {{{blobs}}}}} #-}}"


def weigh(text):
    return weight_facts(text.encode(), "model.mlir")


def only(array):
    (weight,) = weigh(f"%c = arith.constant {inline(array)}")["weights"]
    return weight


@pytest.mark.parametrize(
    "text",
    [
        f"%c = arith.constant {inline(TWO_OF_FOUR)}",
        f"%c = arith.constant dense<{TWO_OF_FOUR.tolist()}> : tensor<24x32xf32>",
        f'"my.op"() <{{all = [{{w = {inline(TWO_OF_FOUR)}}}]}}> : () -> ()',
        f"my.global @w = {inline(TWO_OF_FOUR)}",
        f'#w = {inline(TWO_OF_FOUR)}\n"my.op"() {{a = #w, b = #w}} : () -> ()',
        "memref.global @w : memref<24x32xf32> = dense_resource<w>\n" + section(w=TWO_OF_FOUR),
        "my.literal(dense_resource<w> : tensor<24x32xf32>)\n" * 2 + section(w=TWO_OF_FOUR),
    ],
    ids=lambda text: text[:28],
)
def test_a_weight_counts_once_however_it_is_written(text):
    report = weigh(text)
    (weight,) = report["weights"]
    assert (weight["bytes"], weight["zero_share"], weight["is_2_4"]) == (3072, 0.5, True)
    assert (weight["smallest"]["name"], weight["smallest"]["bytes"]) == ("2:4", 384 * 5)
    assert (report["totals"]["saved_bytes"], report["totals"]["unread"]) == (3072 - 1920, 0)


@pytest.mark.parametrize("block", [(1, 1), (4, 4), (3, 2), (1, 32), (24, 1)])
@pytest.mark.parametrize("density", [0.01, 0.2, 0.6])
def test_the_smallest_format_is_the_one_that_data_gets(block, density):
    kept = np.random.default_rng(1).random((24 // block[0], 32 // block[1])) < density
    array = FULL * np.kron(kept, np.ones(block, bool))
    smallest, best = only(array)["smallest"], data_facts("", elements_of(array), f32)["formats"][0]
    assert smallest["name"] == best["name"]
    assert smallest["bytes"] == pack(array, parse_attribute(smallest["encoding"])).nbytes


def test_a_convolution_may_be_pruned_along_its_channels():
    kept = RANDOM.permuted(np.broadcast_to([1, 1, 0, 0], (24, 3, 8, 4)), axis=-1)
    weight = only(kept.reshape(24, 3, 32).swapaxes(1, 2).astype(np.float32))
    assert (weight["is_2_4"], weight["axes_2_4"]) == (True, [1])
    assert (weight["smallest"]["name"], weight["smallest"]["shape"]) == ("2:4", [72, 32])


def test_one_full_group_is_not_2_4():
    array = TWO_OF_FOUR * (np.arange(24) > 5)[:, None]
    array[-1, -2] = 1
    assert not only(array)["is_2_4"]


def test_splats_and_elided_data_save_nothing():
    report = weigh(f"""
        %0 = arith.constant dense<0.0> : tensor<1000000x1000000xf16>
        %1 = arith.constant dense_resource<__elided__> : tensor<4096xi8>
        %2 = arith.constant {inline(FULL)}
        %3 = arith.constant dense<> : tensor<0x4x4xi8>{section(spare=FULL)}""")
    assert [(each["line"], each["storage"], each["zeros"]) for each in report["weights"]] == [
        (2, "splat", 10**12),
        (3, "elided", None),
        (4, "inline", 0),
        (5, "inline", 0),
    ]
    totals = report["totals"]
    assert (totals["weighed_bytes"], totals["saved_bytes"], totals["unread"]) == (3072, 0, 1)


@pytest.mark.parametrize(
    ("constant", "zeros"),
    [
        ("dense<[0.0, 1.5, -0.0]> : tensor<3xbf16>", 2),
        ("dense<[0, -1]> : vector<2xi4>", 1),
        ("dense<[(0, 1), (0, 0)]> : tensor<2xcomplex<i8>>", 1),
        ("dense<[1.0, 2.0]> : tensor<2xf8E8M0FNU>", 0),
        (f'dense<"0x{"07" * 1024}"> : tensor<8192xi1>', 5120),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_zeros_of_any_element_type(constant, zeros):
    assert weigh(f"%c = arith.constant {constant}")["totals"]["zeros"] == zeros


def test_one_weight_is_held_at_a_time():
    weight = np.tile(TWO_OF_FOUR, (16, 4))
    ops = "".join(f"my.op dense_resource<w{n}> : {type_of(weight)}\n" for n in range(20))
    data = (ops + section(**{f"w{n}": weight for n in range(20)})).encode()
    only(weight)  # so that nothing is left to import
    tracemalloc.start()
    totals = weight_facts(data, "model.mlir")["totals"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert totals["weighed_bytes"] == 20 * weight.nbytes > 4 * peak


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "model.mlir"
    name = "encoder.layer.11.attention.output.dense.weight"
    path.write_text(
        f"memref.global @{name} : memref<24x32xf32> = dense_resource<w>\n"
        f"%c = arith.constant {inline(FULL)}{section(w=TWO_OF_FOUR)}"
    )
    return path


def test_names_that_differ_only_at_their_start_are_told_apart(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    names = [f"layer{n}.attention.output.projection.dense.weight" for n in range(2)]
    path = tmp_path / "model.mlir"
    path.write_text(
        "".join(f"memref.global @{it} : memref<2xi8> = dense<[1, 2]>\n" for it in names)
    )
    assert run(["explain", "--weights", str(path)]) == 0
    assert set(names) < set(capsys.readouterr().out.splitlines())


def test_each_weight_has_one_line_where_there_is_room(model, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "160")
    assert run(["explain", "--weights", str(model)]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert any(line.endswith("dense.weight 1 24x32xf32 3,072 50% yes 2:4 38%") for line in lines)
    assert "Sparsity would save: 1,152 bytes (1.1 KiB), or 19%." in lines


def test_progress_goes_to_the_terminal_and_json_to_the_pipe(model):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from irtext.cli.main import main; main()", "explain"]
    command += ["--weights", model, "--format", "json"]
    output = subprocess.check_output(command, stderr=theirs, env={"TERM": "xterm"})
    assert b"Weighing" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert json.loads(output)["totals"]["constants_2_4"] == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("memref<24x32", "memref<25x32", ":1:"),
        ("tensor<24x32", "tensor<25x32", "hex data size is invalid"),
        ('"}} #-}', 'zz"}} #-}', "expected hex string blob"),
        ("arith.constant", "arith.constant ,", ":2:"),
    ],
)
def test_a_damaged_model_is_refused_with_its_place(model, capsys, old, new, message):
    model.write_text(model.read_text().replace(old, new))
    assert run(["explain", "--weights", str(model)]) == 1
    errors = capsys.readouterr().err
    assert message in errors and 'dense_resource<"' not in errors


@pytest.mark.parametrize(
    "line",
    [
        '%y = "stablehlo.collective_permute"(%c) '
        "{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (!t) -> !t",
        "stablehlo.custom_call @f(%c) "
        "{operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = []} : (!t) -> ()",
        "%y = tosa.const_shape {values = dense<[0, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>",
    ],
    ids=["devices", "layout", "shape"],
)
def test_the_settings_of_an_op_are_no_weights(line):
    text = f"!t = tensor<1x2xi64>\n%c = arith.constant dense<[[7, 0]]> : !t\n{line}"
    assert [weight["op"] for weight in weigh(text)["weights"]] == ["arith.constant"]
