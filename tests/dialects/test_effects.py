"""`ir.has_effects` answers yes, no or unknown, and the bundled ops agree with their ODS."""

import json
import subprocess
from pathlib import Path

import pytest

import irtext
from irtext import ir
from irtext.core.context.registry import find_op
from irtext.core.interfaces import EFFECTS_IF, Trait
from irtext.ods import traits
from irtext.ods.records import Dump, op_name

ARGUMENTS = "%c: i1, %x: f32, %t: tensor<2xf32>, %m: memref<f32>"
STORE = "memref.store %x, %m[] : memref<f32>"
UNREGISTERED = '"my.op"() : () -> ()'


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("%0 = arith.addf %x, %x : f32", False),
        ("", False),  # the `return`
        (STORE, True),
        (UNREGISTERED, None),
        ("scf.if %c { %0 = arith.negf %x : f32 }", False),
        (f"scf.if %c {{ {UNREGISTERED} }}", None),
        (f"scf.if %c {{ {UNREGISTERED} }} else {{ scf.if %c {{ {STORE} }} }}", True),
        ("%0 = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>", False),
        ("linalg.fill ins(%x : f32) outs(%m : memref<f32>)", True),
        ("%0 = gpu.all_reduce mul %x {} : (f32) -> f32", True),
        ("%0 = gpu.subgroup_broadcast %x, first_active_lane : f32", False),
    ],
)
def test_the_answer_is_yes_no_or_unknown(text, answer):
    module = irtext.parse(
        f"func.func @f({ARGUMENTS}) {{ {text}\n return }}", allow_unregistered=True
    )
    assert ir.has_effects(module.body.operations[0].body.operations[0]) is answer


ODS_FILES = """Affine/IR/AffineOps Arith/IR/ArithOps Bufferization/IR/BufferizationOps
    Complex/IR/ComplexOps ControlFlow/IR/ControlFlowOps Func/IR/FuncOps GPU/IR/GPUOps
    Index/IR/IndexOps Linalg/IR/LinalgOps Linalg/IR/LinalgRelayoutOps Linalg/IR/LinalgStructuredOps
    LLVMIR/LLVMOps LLVMIR/LLVMIntrinsicOps LLVMIR/NVVMOps LLVMIR/ROCDLOps Math/IR/MathOps
    MemRef/IR/MemRefOps MLProgram/IR/MLProgramOps NVGPU/IR/NVGPUOps Quant/IR/QuantOps SCF/IR/SCFOps
    Shape/IR/ShapeOps SparseTensor/IR/SparseTensorOps Tensor/IR/TensorOps Tosa/IR/TosaOps
    UB/IR/UBOps Vector/IR/VectorOps ../IR/BuiltinOps"""
ALWAYS_HAVE_EFFECTS = {"cf.assert", "llvm.load", "llvm.store"}
"""ODS leaves their effects to C++, which always finds one."""


@pytest.mark.parametrize("file", ODS_FILES.split())
def test_each_op_has_the_effects_of_its_ods(file, reference_tool):
    tool = Path(reference_tool("llvm-tblgen-22"))
    include = tool.resolve().parents[1] / "include"
    source = include / "mlir" / "Dialect" / f"{file}.td"
    if not source.exists():
        pytest.skip("MLIR's .td files are not installed")
    command = [tool, "--dump-json", "-I", include, "-I", source.parent, source]
    stated, declared = {}, {}
    for record in Dump(json.loads(subprocess.check_output(command))).all("Op"):
        if definition := find_op(name := op_name(record)):
            listed = traits.flat_traits(record)
            names = {*traits.trait_names(listed), *traits.interface_names(listed)}
            names.update(traits.stated_effects(record, listed))
            is_fixed = names & {"Pure", "HasEffects"} or name in ALWAYS_HAVE_EFFECTS
            varies = EFFECTS_IF.name in names and not is_fixed
            stated[name] = ["Pure" in names, "HasRecursiveMemoryEffects" in names, varies]
            ours = (Trait.PURE, Trait.AS_PURE_AS_ITS_BODY, EFFECTS_IF)
            declared[name] = [each in definition.traits for each in ours]
    assert declared
    assert declared == stated
