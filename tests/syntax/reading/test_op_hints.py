import pytest

import irtext

AS_TEXT = "`irtext.parse(..., allow_unknown=True)` keeps such an op as text"


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("tensor.exract", "did you mean 'tensor.extract'?"),
        ("scf.fro", "did you mean 'scf.for'?"),
        ("retrun", "did you mean 'func.return'?"),
        ("sparse_tensor.frobnicate", AS_TEXT),
        ("stablehlo.zzz", AS_TEXT),
    ],
)
def test_an_op_is_suggested_only_for_a_slip(written, hint):
    with pytest.raises(irtext.Error) as caught:
        irtext.parse(f"{written} %x")
    assert caught.value.diagnostics[0].hint == hint
