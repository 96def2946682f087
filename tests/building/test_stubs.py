import ast
import inspect

from irtext import ir
from irtext.building.stubs import stub_text


def test_a_builder_lists_its_dialects_and_their_ops():
    b = ir.Builder()
    assert {"arith", "constant"} <= {*dir(b)}
    assert {"for_", "yield_"} <= {*dir(b.scf)} and "sqrt" in dir(b.llvm.intr)


def test_an_op_has_a_signature_and_help():
    b = ir.Builder()
    assert str(inspect.signature(b.arith.addf)) == "(lhs, rhs, *, fastmath=None, result=None)"
    assert str(inspect.signature(b.arith.cmpi)) == "(lhs, rhs, *, predicate, result=None)"
    inspect.signature(b.tensor.extract).bind("tensor", 0, 1)
    inspect.signature(b.tensor.extract).bind("tensor", indices=[0, 1])
    assert inspect.getdoc(b.arith.addf) == ir.explain("arith.addf").rstrip()


def test_the_stub_has_each_op_with_what_it_returns():
    text = stub_text(["arith", "scf"])
    compile(text, "stub", "exec")
    classes = [each for each in ast.parse(text).body if isinstance(each, ast.ClassDef)]
    methods = {
        (owner.name, each.name): ast.unparse(each.returns)
        for owner in classes
        for each in owner.body
        if isinstance(each, ast.FunctionDef)
    }
    assert sorted(name for owner, name in methods if owner == "_arith") == dir(ir.Builder().arith)
    assert (methods["_arith", "addf"], methods["_scf", "yield_"]) == ("Value", "Operation")
    assert methods["_scf__reduce", "__call__"] == "Operation"
