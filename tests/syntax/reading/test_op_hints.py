import pytest

import irtext


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("tensor.exract", "did you mean 'tensor.extract'?"),
        ("scf.fro", "did you mean 'scf.for'?"),
        ("retrun", "did you mean 'func.return'?"),
        ("sparse_tensor.frobnicate", None),
        ("stablehlo.zzz", None),
    ],
)
def test_an_op_is_suggested_only_for_a_slip(written, hint):
    with pytest.raises(irtext.Error) as caught:
        irtext.parse(f"{written} %x")
    assert caught.value.diagnostics[0].hint == hint
