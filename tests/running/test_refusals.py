import pytest

import irtext
from irtext import ir
from irtext.sparse import Encoding

CSR = f"tensor<4x4xf32, {Encoding.csr()}>"
DENSE = "tensor<4x4xf32>"


def conversion(source, target):
    b = ir.Builder()
    with b.function("f", [source]) as (x,):
        b.func.return_(b.sparse_tensor.convert(x, dest=target))
    return b.module


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        (f"tensor<4xf32, {Encoding(['batch'])}>", "tensor<4xf32>", "only-batch-levels.*d0 : dense"),
        (DENSE, f"tensor<4x4xf32, {Encoding.n_out_of_m(2, 4)}>", "does not pad the groups"),
        (CSR.replace("f32", "ui8"), DENSE, "would take 'ui8' as signed"),
        (CSR.replace("f32", "f8E4M3FN"), DENSE, "no array stands for"),
    ],
)
def test_what_mlir_computes_wrongly_is_refused_by_cause(source, target, cause):
    with pytest.raises(irtext.Error, match=cause):
        irtext.Kernel(conversion(source, target), "f")


def test_a_dense_output_is_not_scaled_by_a_sparse_input():
    b = ir.Builder()
    with b.function("scale", [CSR, DENSE]) as (a, out):
        b.func.return_(b.einsum("ij->ij", a, out=out, body=b.arith.mulf))
    with b.function("accumulate", [CSR, DENSE]) as (a, out):
        b.func.return_(b.einsum("ij->ij", a, out=out))
    with pytest.raises(irtext.Error, match="leaves the output as it was"):
        irtext.Kernel(b.module, "scale")
    assert len(irtext.Kernel(b.module, "accumulate").type.inputs) == 2


def test_a_missing_function_is_told_from_those_that_are_there():
    with pytest.raises(irtext.Error, match=r"no func.func @g with a body \(it has @f\)"):
        irtext.run(conversion(CSR, DENSE), "g")


def test_a_function_is_no_stand_in_for_its_module_or_its_name():
    module = conversion(CSR, DENSE)
    with pytest.raises(irtext.Error, match="pass the module that the function is in"):
        irtext.run(module.body.operations[0], "f")
    with pytest.raises(TypeError, match="expected a function's name"):
        irtext.run(module, module.body.operations[0])
