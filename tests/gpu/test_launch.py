from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irtext.expr import constant, evaluate, free_vars, var
from irtext.gpu import (
    Target,
    block_size,
    grid_size,
    max_threads_per_block,
    suggest_threads_per_block,
)

CUDA = Target("cuda", arch="sm_80")


@pytest.mark.parametrize(
    ("kind", "extents", "threads"),
    [
        ("cuda", [], []),
        ("cuda", [0], [1]),
        ("cuda", [1], [1]),
        ("cuda", [100], [64]),
        ("cuda", [4096, 4096], [1024, 1]),
        ("cuda", [7, 100, 100], [4, 64, 4]),
        ("cuda", [2, 2, 1024], [2, 2, 256]),
        ("cuda", [8, 8, 8, 8], [8, 8, 8, 2]),
        ("cuda", [None], [1024]),
        ("cuda", [None, None, None], [32, 32, 1]),
        ("cuda", [None, 8], [128, 8]),
        ("cuda", [4, None, None], [4, 32, 8]),
        ("cuda", [None, 2048], [1, 1024]),
        ("cuda", [var("n"), constant(8, "int64")], [128, 8]),
        ("rocm", [1000], [256]),
        ("rocm", [None, None], [32, 8]),
        ("metal", [20, 20], [16, 16]),
        ("opencl", [1000], [64]),
        ("vulkan", [None, 6], [16, 4]),
        ("llvm", [None, None], [32, 2]),
    ],
)
def test_threads_for_each_loop(kind, extents, threads):
    assert suggest_threads_per_block(Target(kind), extents) == threads


@pytest.mark.parametrize(("limit", "threads"), [(4, [256, 4]), (20, [64, 16])])
def test_the_first_dynamic_loop_takes_what_the_limit_leaves(limit, threads):
    assert suggest_threads_per_block(CUDA, [None, None], limit) == threads


@pytest.mark.parametrize(("limit", "threads"), [(128, 128), (200, 128), (4096, 1024)])
def test_the_targets_own_limit_lowers_the_budget(limit, threads):
    target = Target("cuda", attributes={"max_threads_per_block": limit})
    assert suggest_threads_per_block(target, [4096]) == [threads]


def test_a_negative_extent_and_a_dynamic_limit_below_one_are_refused():
    with pytest.raises(ValueError, match="negative"):
        suggest_threads_per_block(CUDA, [-3])
    with pytest.raises(ValueError, match="at least 1"):
        suggest_threads_per_block(CUDA, [None], max_threads_for_dynamic_loop=0)


@pytest.mark.parametrize(
    ("threads", "block"),
    [
        ([], (1, 1, 1)),
        ([256, 2, 2], (256, 2, 2)),
        ([2, 2, 256], (2, 2, 64)),
        ([8, 8, 8, 2], (8, 8, 8)),
    ],
)
def test_a_block_has_three_axes_and_z_is_at_most_64(threads, block):
    assert block_size(threads) == block


def test_the_grid_is_an_expression_in_the_dynamic_extents():
    grid = grid_size([None, 100, var("depth")], (32, 8, 1))
    assert list(map(str, grid)) == ["((n0 + 31) / 32)", "13", "cast(int64, depth)"]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["cuda", "rocm", "metal", "opencl"]).map(Target),
    st.lists(st.none() | st.integers(0, 5000), max_size=5),
    st.integers(0, 10**9),
)
def test_the_block_is_legal_and_the_grid_just_covers_the_loops(target, extents, dynamic):
    block = block_size(suggest_threads_per_block(target, extents))
    assert prod(block) <= max_threads_per_block(target)
    for extent, threads, blocks in zip(extents, block, grid_size(extents, block), strict=False):
        covered = threads * evaluate(blocks, dict.fromkeys(free_vars(blocks), dynamic))
        assert 0 <= covered - (dynamic if extent is None else extent) < threads


def test_a_target_may_be_given_as_text():
    assert suggest_threads_per_block("sm_80", [None, 8]) == [128, 8]
    assert suggest_threads_per_block("gfx90a", [1000]) == [256]


def test_a_chip_is_not_taken_for_an_unknown_kind():
    with pytest.raises(ValueError, match="'sm_80' is a chip, not a kind"):
        Target("sm_80")


def test_numpy_integers_go_in_and_python_integers_come_out():
    target = Target("cuda", attributes={"max_threads_per_block": np.int64(128)})
    assert repr(suggest_threads_per_block(target, np.array([4096]))) == "[128]"
    assert repr(block_size(np.array([2, 2, 256]))) == "(2, 2, 64)"
