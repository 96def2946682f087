"""What programs get from torch's types and its open family of kernels."""

import pickle

import pytest

import irtext
from irtext import Error, parse, parse_type
from irtext.cli.main import run
from irtext.dtype import DataType

CSR = "#sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), crdWidth = 8 }>"
SPELLINGS = {
    "aliased": f"#csr = {CSR}\nfunc.func private @f(!torch.vtensor<[300,300],f16,#csr>)",
    "in place": f"func.func private @f(!torch.tensor<[300,300],f16,{CSR}>)",
    "in a list": f"func.func private @f(!torch.list<vtensor<[300,300],f16,{CSR}>>)",
}


@pytest.fixture(params=["", "\n%none = torch.constant.none"], ids=["passed through", "declared"])
def model(request, tmp_path):
    def write(text):
        path = tmp_path / "model.mlir"
        path.write_text(text + request.param)
        return str(path)

    return write


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_an_encoding_in_a_tensor_is_linted_and_explained(text, model, capsys):
    run(["check", model(text)])
    assert "narrow-crd-width" in "".join(capsys.readouterr())
    assert run(["explain", model(text)]) == 0
    assert "tensor<300x300xf16" in capsys.readouterr().out


def test_an_encoding_of_another_rank_is_an_error(model, capsys):
    assert run(["check", model(SPELLINGS["aliased"].replace("300,300", "300"))]) == 1
    assert "dimension-rank mismatch" in "".join(capsys.readouterr())


def test_a_tensor_type_is_explained_as_an_argument(capsys):
    assert run(["explain", f"!torch.vtensor<[9,8],!torch.quint8,{CSR}>"]) == 0
    assert "tensor<9x8xui8" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("!torch.qint8", "int8"),
        ("!torch.quint8", "uint8"),
        ("!torch.qint32", "int32"),
        ("!torch.int", "int64"),
        ("!torch.float", "float64"),
        ("!torch.bool", "bool"),
        ("!quant.uniform<u4:f32, 0.5:3>", "uint4"),
        ("!quant.uniform<i8:f32:0, {0.5, 2.0}>", "int8"),
        ("!quant.uniform<f8E5M2:f32, 2.0>", "float8_e5m2"),
    ],
)
def test_a_data_type_is_what_the_element_is_stored_as(text, name):
    assert DataType.from_mlir(parse_type(text)) == DataType(name)


@pytest.mark.parametrize("text", ["!torch.str", "!torch.vtensor<[2],f32>"])
def test_other_types_have_no_data_type(text):
    with pytest.raises(Error, match="no data type corresponds"):
        DataType.from_mlir(parse_type(text))


def test_a_tensor_type_has_its_parts():
    type_ = parse_type("!torch.list<vtensor<[2, ?], si8>>")
    assert (type_.contained.shape, str(type_.contained.element_type)) == ((2, None), "si8")
    assert pickle.loads(pickle.dumps(type_)) is type_


def test_an_encoding_is_kept_where_nothing_else_is_known():
    assert "compressed" in str(parse_type(f"!torch.vtensor<*,unk,{CSR}>"))


def test_a_kernel_of_a_later_pytorch_is_read():
    line = "%result0, %result1 = torch.aten.yet_to_come.out %none : !torch.none -> !torch.int, !torch.int"  # noqa: E501
    assert line in irtext.to_text(parse(f"%none = torch.constant.none\n{line}"))


def test_an_op_outside_the_libraries_of_kernels_is_unknown():
    with pytest.raises(Error, match=r"did you mean 'torch\.constant\.int'"):
        parse("%0 = torch.constant.itn 1")


def test_generic_text_passes_through_unjudged():
    line = '%0 = "torch.constant.int"() {value = "one"} : () -> !torch.vtensor<[1, 2], i32>'
    assert line in irtext.to_text(parse(line, allow_unregistered=True))


def test_a_type_bound_passes_through_unjudged():
    line = "func.func private @f(i8 {torch.type_bound = !torch.vtensor<[2],f32>})"
    assert line in irtext.to_text(parse(line, allow_unregistered=True))
