"""`tools/check_running.py` holds the rules to MLIR. These are about how they are told."""

from itertools import islice

import numpy as np
import pytest

import irtext
from check_running import encodings_of
from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.sparse import Encoding, pack, sparsifier_faults, working_encodings


@pytest.mark.parametrize(
    ("levels", "warning", "nearest"),
    [
        (
            "i : compressed(nonunique), j : compressed",
            "dense-under-nonunique",
            "d0 : compressed, d1 : compressed",
        ),
        (
            "i floordiv 2 : dense, j : compressed, i mod 2 : dense",
            "misinverted-blocks",
            "d0 : dense, d1 : compressed",
        ),
        ("i : batch, j : batch", "only-batch-levels", "d0 : batch, d1 : dense"),
        (
            "i : compressed(nonunique), j floordiv 2 : singleton, j mod 2 : dense",
            "singleton-needs-soa",
            "d0 : compressed(nonunique), d1 floordiv 2 : singleton(soa), d1 mod 2 : dense",
        ),
    ],
)
def test_check_and_the_library_give_the_nearest_encoding_that_works(levels, warning, nearest):
    text = f"#sparse_tensor.encoding<{{ map = (i, j) -> ({levels}) }}>"
    (finding,), _ = check_file(Source(f"#e = {text}"), lambda _: "warning")
    assert (finding.lint, finding.diagnostic.hint) == (
        warning,
        f"use map = (d0, d1) -> ({nearest})",
    )
    fault = sparsifier_faults(irtext.parse_attribute(text))[0]
    assert (fault.warning, fault.message) == (warning, finding.diagnostic.message.split(" [")[0])


def test_the_nearest_encoding_has_no_warning_itself():
    encodings = [*encodings_of(1), *encodings_of(2), *islice(encodings_of(3), 0, 600, 5)]
    nearest = {fault.nearest for each in encodings for fault in sparsifier_faults(each)} - {None}
    assert len(nearest) > 100
    assert not any(fault.warning for each in nearest for fault in sparsifier_faults(each))


def test_a_repeated_mod_is_a_fault_with_one_warning():
    levels = "i floordiv 2 : compressed, i mod 2 : dense, i mod 2 : dense"
    text = f"#sparse_tensor.encoding<{{ map = (i) -> ({levels}) }}>"
    (fault,) = sparsifier_faults(irtext.parse_attribute(text))
    (finding,), _ = check_file(Source(f"#e = {text}"), lambda _: "warning")
    assert (fault.warning, fault.nearest) == (finding.lint, Encoding(["compressed"]))


def test_a_fault_of_one_mode_is_no_warning():
    (fault,) = sparsifier_faults(Encoding.coo(soa=True))
    assert (fault.modes, fault.warning) == (("enable-runtime-library=true",), None)
    assert sparsifier_faults(Encoding.bsr(2, 2)) == []


def test_the_working_encodings_hold_any_data():
    assert {Encoding.csr(), Encoding.csc(), Encoding.coo()} < {*working_encodings(2)}
    data, encodings = np.arange(12).reshape(2, 3, 2) % 5, list(working_encodings(3))
    assert len({*encodings}) == len(encodings) > 6 * 8
    assert all(np.array_equal(pack(data, each).to_dense(), data) for each in encodings)
