import pytest

import irtext
from irtext.gpu import Target, annotate_threads


def generic(iterators, *operands):
    """A `linalg.generic` over loops i and j, given each operand's indexing and shape."""
    maps = ", ".join(f"affine_map<(i, j) -> ({results})>" for results, _ in operands)
    types = [f"memref<{shape}f32>" for _, shape in operands]
    names = [f"%m{number}" for number in range(len(types))]
    return f"""
      {", ".join(names)} = builtin.unrealized_conversion_cast to {", ".join(types)}
      linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}
          outs({", ".join(names)} : {", ".join(types)}) {{
      ^bb0({", ".join(f"{name}_: f32" for name in names)}):
        linalg.yield {", ".join(f"{name}_" for name in names)} : {", ".join(["f32"] * len(names))}
      }}"""


def annotated(body):
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (0, 1, 3, 100))
    module = irtext.parse(f"func.func @f(%n: index) {{ {constants} {body}\n return }}")
    return module, annotate_threads(module, Target.parse("sm_80"))


def launch(op):
    threads, block = (op.attributes[f"irtext.{name}"].items for name in ("threads", "block_size"))
    grid = " ".join(str(each.expr) for each in op.attributes["irtext.grid_size"])
    return f"{list(threads)} {block} {grid}"


LAUNCHES = {
    "scf.parallel (%i) = (%c0) to (%c100) step (%c3) {}": "[32] (32, 1, 1) 2 1 1",
    "scf.parallel (%i) = (%c100) to (%c3) step (%c1) {}": "[1] (1, 1, 1) 0 1 1",
    "scf.parallel (%i) = (%c0) to (%c3) step (%n) {}": (
        "[1024] (1024, 1, 1) ((n0 + 1023) / 1024) 1 1"
    ),
    "scf.forall (%i) = (2) to (100) step (3) {}": "[32] (32, 1, 1) 2 1 1",
    "scf.forall (%i, %j) in (128, %n) {}": "[128, 8] (128, 8, 1) 1 ((n1 + 7) / 8) 1",
    "scf.forall (%i, %j, %k) in (%c3, 2048, %n) {}": "[2, 512, 1] (2, 512, 1) 2 4 n2",
    "scf.forall (%i, %j) in (4, %n) {} {mapping = [#gpu.thread<y>, #gpu.thread<x>]}": (
        "[4, 256] (256, 4, 1) ((n1 + 255) / 256) 1 1"
    ),
    "scf.forall (%i) in (512) {} {mapping = [#gpu.thread<z>]}": "[512] (1, 1, 64) 1 1 8",
    "scf.forall (%i, %j) in (4, 2) {} {mapping = [#gpu.block<y>, #gpu.block<x>]}": (
        "[4, 2] (4, 2, 1) 1 1 1"
    ),
    generic('"reduction", "parallel"', ("j, i", "100x7x")): "[1, 64] (64, 1, 1) 2 1 1",
    generic(
        '"parallel", "parallel"', ("i + j", "9x"), ("i, j", "?x?x"), ("j", "4x")
    ): "[256, 4] (256, 4, 1) ((n0 + 255) / 256) 1 1",
}


@pytest.mark.parametrize(("body", "expected"), LAUNCHES.items())
def test_extents_come_from_bounds_or_shapes(body, expected):
    assert list(map(launch, annotated(body)[1])) == [expected]


def test_mlir_opt_reads_the_annotations_back_unchanged(mlir_opt):
    text = "// -----\n".join(str(annotated(body)[0]) for body in LAUNCHES)
    assert mlir_opt(text, "--allow-unregistered-dialect", "--split-input-file").stdout == text


def test_only_the_outermost_ops_with_parallel_loops_are_annotated():
    nest = "scf.forall (%i) in (2) { scf.forall (%j) in (4) {} }"
    reduction = generic('"reduction", "reduction"', ("i, j", "2x2x"))
    reduction = reduction.replace("linalg.yield", "scf.forall (%k) in (8) {} linalg.yield")
    module, ops = annotated(nest + reduction)
    assert [op.attributes["irtext.threads"].items for op in ops] == [(2,), (8,)]
    assert str(module).count("irtext.threads") == 2


def test_a_step_that_is_not_positive_is_an_error_at_the_op():
    with pytest.raises(irtext.Error, match="step") as caught:
        annotated("scf.forall (%i) = (0) to (4) step (%c0) {}")
    assert caught.value.diagnostics[0].line == 5
