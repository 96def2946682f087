import itertools
import random

import pytest

import irtext
from irtext import ir
from irtext.analysis.summary.windows import Axis, convolution

T = "tensor<4x4xf32>"
DOT = f"linalg.matmul ins(%a, %a : {T}, {T}) outs(%a : {T}) -> {T}"
HLO_DOT = f"stablehlo.dot %a, %a : ({T}, {T}) -> {T}"


def facts(text):
    return ir.summary(irtext.parse(text, allow_unknown=True, verify=False)).facts()


def arithmetic(body, arguments=f"%a: {T}"):
    return facts(f"func.func @f({arguments}) {{\n{body}\nreturn }}")["arithmetic"]


def exact(found):
    assert found["is_exact"], found["not_counted"]
    return found["multiply_adds"]


def function(name, *lines, visibility="private"):
    return f"func.func {visibility} @{name}(%a: {T}) {{\n" + "\n".join(lines) + "\nreturn }\n"


def call(name):
    return f"func.call @{name}(%a) : ({T}) -> ()"


def indices(*numbers):
    return "".join(f"%c{each} = arith.constant {each} : index\n" for each in numbers)


def test_a_window_meets_what_trying_every_place_finds():
    choose = random.Random(0).randint
    for _ in range(500):
        axis = Axis(*(choose(1, 6) for _ in range(4)), choose(-2, 4), choose(1, 3), choose(1, 4))
        places = [
            at * axis.stride + tap * axis.dilation - axis.before
            for at, tap in itertools.product(range(axis.positions), range(axis.window))
        ]
        met = [each // axis.spacing for each in places if each % axis.spacing == 0]
        inside = sum(0 <= each < axis.length for each in met)
        assert convolution([1], [axis]) == (inside, len(met) - inside)


def test_a_convolution_counts_its_padding_apart():
    x, w = "tensor<1x4x2xf32>", "tensor<3x2x5xf32>"
    found = arithmetic(
        "%0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], "
        "window = {pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} "
        f": ({x}, {w}) -> tensor<1x4x5xf32>",
        f"%x: {x}, %w: {w}",
    )
    assert (exact(found), found["padding_multiply_adds"]) == (10 * 2 * 5, 2 * 2 * 5)


def test_a_transposed_convolution_has_a_window_for_each_input():
    x, w, y = (f"!torch.vtensor<{it},f32>" for it in ("[1,4,5]", "[4,3,2]", "[1,6,10]"))
    ints = "!torch.list<int>"
    lists = "".join(
        f"%n{n} = torch.constant.int {n}\n"
        f"%l{n} = torch.prim.ListConstruct %n{n} : (!torch.int) -> {ints}\n"
        for n in range(3)
    )
    found = arithmetic(
        f"{lists}%no = torch.constant.none\n%yes = torch.constant.bool true\n"
        "%0 = torch.aten.convolution %x, %w, %no, %l2, %l0, %l1, %yes, %l0, %n2 : "
        f"{x}, {w}, !torch.none, {ints}, {ints}, {ints}, !torch.bool, {ints}, !torch.int -> {y}",
        f"%x: {x}, %w: {w}",
    )
    assert exact(found) == 5 * 2 * 4 * 3


@pytest.mark.parametrize(("result", "count"), [("(i)", 16), ("(i, j)", 0)])
def test_a_generic_counts_if_it_sums_products_over_a_loop(result, count):
    out = "tensor<4xf32>" if count else T
    maps = ", ".join(f"affine_map<(i, j) -> {each}>" for each in ("(i, j)", result))
    second = "reduction" if count else "parallel"
    body = f"""%0 = linalg.generic
        {{indexing_maps = [{maps}], iterator_types = ["parallel", "{second}"]}}
        ins(%a : {T}) outs(%o : {out}) {{ ^bb0(%x: f32, %s: f32):
          %p = arith.mulf %x, %x : f32
          %t = arith.addf %s, %p : f32
          linalg.yield %t : f32 }} -> {out}"""
    assert exact(arithmetic(body, f"%a: {T}, %o: {out}")) == count


@pytest.mark.parametrize(
    ("head", "runs"),
    [
        ("scf.for %i = %c1 to %c8 step %c3", 3),
        ("scf.for %i = %c8 to %c1 step %c3", 0),
        ("scf.parallel (%i, %j) = (%c1, %c1) to (%c8, %c3) step (%c1, %c1)", 14),
        ("scf.forall (%i, %j) in (5, %c3)", 15),
        ("affine.for %i = 2 to min affine_map<()[s] -> (s * 2, 99)>()[%c8] step 4", 4),
        ("affine.parallel (%i, %j) = (0, 1) to (symbol(%c3), 7) step (1, 2)", 9),
        ("%n = tensor.dim %a, %c1 : " + T + "\nscf.for %i = %c1 to %n step %c1", 3),
    ],
)
def test_a_loop_of_known_length_multiplies(head, runs):
    assert exact(arithmetic(f"{indices(1, 3, 8)}{head} {{ %0 = {DOT} }}")) == 64 * runs


def hlo_while(start, test, limit, update, step, next_limit="%n"):
    s = "tensor<i8>"
    constants = zip(("start", "limit", "step"), (start, limit, step), strict=True)
    return arithmetic(
        "".join(f"%{name} = stablehlo.constant dense<{it}> : {s}\n" for name, it in constants)
        + f"""%r:2 = stablehlo.while(%i = %start, %n = %limit) : {s}, {s} cond {{
          %go = stablehlo.compare {test} : ({s}, {s}) -> tensor<i1>
          stablehlo.return %go : tensor<i1>
        }} do {{
          %0 = {HLO_DOT}
          %next = stablehlo.{update} : {s}
          stablehlo.return %next, {next_limit} : {s}, {s}
        }}"""
    )


@pytest.mark.parametrize(
    ("loop", "runs"),
    [
        ((0, "LT, %i, %n", 10, "add %i, %step", 3), 4),
        ((0, "GE, %n, %i", 9, "add %step, %i", 3), 4),
        ((9, "GT, %i, %n", 0, "subtract %i, %step", 2), 5),
        ((0, "NE, %i, %limit", 9, "add %i, %step", 3), 3),
    ],
)
def test_a_while_that_counts_is_followed(loop, runs):
    assert exact(hlo_while(*loop)) == 64 * runs


@pytest.mark.parametrize(
    "loop",
    [
        (0, "LE, %i, %n", 127, "add %i, %step", 1),
        (0, "NE, %i, %n", 10, "add %i, %step", 3),
        (1, "LT, %i, %n", 10, "multiply %i, %step", 2),
        (1, "LT, %i, %n", 10, "subtract %step, %i", -2),
        (0, "LT, %i, %n", 10, "add %i, %step", 1, "%next"),
    ],
)
def test_any_other_while_gives_the_count_of_one_run(loop):
    found = hlo_while(*loop)
    assert (found["multiply_adds"], found["is_exact"]) == (0, False)
    assert [gap["multiply_adds_per_run"] for gap in found["not_counted"]] == [64]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (f"scf.if %b {{ %0 = {DOT} }}", "it is in a branch of scf.if"),
        (f"my.repeat {{\n%0 = {DOT}\n}}", "my.repeat may run it any number of times"),
        (f"cf.br ^next\n^next: %0 = {DOT}", "branches between blocks lead to it"),
        (
            f"%0 = stablehlo.dot %d, %a : (tensor<?x4xf32>, {T}) -> tensor<?x4xf32>",
            "a size is dynamic",
        ),
        (f"%0 = stablehlo.dot %a, %a : ({T}, {T}) -> tensor<9xf32>", "it breaks its rules"),
        ("stablehlo.custom_call @gemm() : () -> ()", "the code of gemm is not in the file"),
        ("%0 = torch.aten.lstm.input : !torch.tensor", "irtext has no formula for it"),
    ],
)
def test_what_is_not_counted_has_its_reason(body, reason):
    found = arithmetic(body, f"%a: {T}, %b: i1, %d: tensor<?x4xf32>")
    assert [gap["reason"] for gap in found["not_counted"]] == [reason]
    assert (found["multiply_adds"], found["is_exact"]) == (0, False)


def test_an_entry_point_that_another_calls_is_not_added_again():
    found = facts(
        function("inner", f"%0 = {DOT}", visibility="")
        + function("main", call("inner"), call("inner"), visibility="")
    )
    assert exact(found["arithmetic"]) == 128
    assert [each["multiply_adds"] for each in found["entry_points"]] == [64, 128]


@pytest.mark.parametrize(("depth", "count"), [(200, 64 * 2**200), (1200, None)])
def test_calls_that_double_at_each_level_are_not_unrolled(depth, count):
    chain = [function(f"f{n}", call(f"f{n + 1}"), call(f"f{n + 1}")) for n in range(depth)]
    found = facts("".join(chain) + function(f"f{depth}", f"%0 = {DOT}"))["arithmetic"]
    assert (found["multiply_adds"] if found["is_exact"] else None) == count


def test_a_recursion_gives_a_lower_bound():
    found = facts(function("a", f"%0 = {DOT}", call("b"), visibility="") + function("b", call("a")))
    assert (found["arithmetic"]["multiply_adds"], found["arithmetic"]["is_exact"]) == (64, False)
    assert not found["entry_points"][0]["is_exact"]


def test_a_recursion_without_arithmetic_casts_no_doubt():
    found = facts(function("a", f"%0 = {DOT}", call("b"), visibility="") + function("b", call("b")))
    assert exact(found["arithmetic"]) == 64


def test_lines_are_the_users_and_not_a_librarys():
    location = 'loc(callsite("/env/site-packages/nn/linear.py":3:1 at "net.py":12:4))'
    found = arithmetic(f"%0 = {DOT} {location}\n%1 = {HLO_DOT} {location}")
    runs = {"linalg.matmul": 1, "stablehlo.dot": 1}
    place = {"file": "net.py", "line": 12}
    assert found["lines"] == [{"place": place, "multiply_adds": 128, "runs": runs}]
