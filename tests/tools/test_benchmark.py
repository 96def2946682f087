import sys

import pytest

import benchmark
import irtext
from irtext.diagnostics import Error
from timing.growth import SHAPES
from timing.kernels import kernels
from timing.measure import Cost, measure
from timing.table import Target


def test_generated_kernels_are_valid_and_have_the_size_asked_for(mlir_opt):
    done = mlir_opt("".join(kernels(2000)), "--mlir-print-op-generic")
    assert done.stderr == ""
    assert done.stdout.count('"(') == pytest.approx(2000, rel=0.02)


def test_peak_memory_is_that_of_the_command_alone():
    small, large = (measure([sys.executable, "-Sc", f"b'x' * {n}"]) for n in (1, 100_000_000))
    assert large.megabytes - small.megabytes == pytest.approx(100, abs=10)


def test_a_failing_command_has_no_cost():
    with pytest.raises(Error, match="failed: no"):
        measure([sys.executable, "-Sc", "raise SystemExit('no')"])


@pytest.mark.parametrize(
    ("target", "words", "holds"),
    [
        (Target("xDSL", 1 / 10), "12.0x as fast as xDSL (at least 10: holds)", True),
        (Target("mlir-opt", 4), "5.00x mlir-opt's time (at most 4: **missed**)", False),
        (Target("mlir-opt", 1, memory=True), "0.50x mlir-opt's memory (at most 1: holds)", True),
        (Target("absent", 1), "absent: not measured", False),
    ],
)
def test_targets_are_judged_by_ratio(target, words, holds):
    costs = {"mlir-opt": Cost(0.2, 100), "xDSL": Cost(12, 200)}
    assert target.judge(Cost(1, 50), costs.get(target.peer)) == (words, holds)


def test_no_time_is_reported_for_output_that_differs(reference_tool, tmp_path, capsys):
    reference_tool("mlir-opt-22")
    path = tmp_path / "foreign.mlir"
    # irtext passes this op through in generic form, and mlir-opt prints its custom form.
    path.write_text('"omp.barrier"() : () -> ()')
    assert benchmark.main([str(path), "--repeat=1", "--xdsl-opt=absent"]) == 1
    assert "**no result**: irtext's output differs" in capsys.readouterr().out


@pytest.mark.parametrize(
    "name", sorted(SHAPES.keys() - {"undefined", "diff", "dropped", "weights"})
)
def test_a_growth_shape_is_valid_and_grows_in_step_with_its_count(name):
    small, large = (SHAPES[name].text(count) for count in (20, 200))
    assert len(list(irtext.parse(large).walk())) >= 200
    assert 7 < len(large) / len(small) < 12
