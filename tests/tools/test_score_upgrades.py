import pytest

import score_upgrades

MENDED = "func @f() {\n  return\n}\n"
LISTED = "%0 = sparse_tensor.tensor\n"
UNKNOWN = "own.op\n"


@pytest.mark.parametrize(
    ("chunks", "minimum", "status"),
    [([MENDED, LISTED], "50", 0), ([MENDED, LISTED], "51", 1), ([MENDED, UNKNOWN], "0", 1)],
)
def test_a_low_score_or_a_refusal_that_was_not_listed_fails(
    tmp_path, mlir_opt, chunks, minimum, status
):
    (tmp_path / "a.mlir").write_text("// -----\n".join(chunks))
    assert score_upgrades.main([str(tmp_path), "--min-accepted", minimum]) == status
