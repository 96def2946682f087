"""Below the limits everything works; past them the refusal is quick and clear."""

import pickle
import resource
import subprocess
import sys

import pytest

import irtext
from irtext import ir

DEEP = 100_000


def holding(attribute):
    return f'"demo.op"() {{a = {attribute}}} : () -> ()\n'


def nested(opener, core, closer, depth):
    return opener * depth + core + closer * depth


def regions(depth):
    return nested('"demo.op"() ({\n', "", "}) : () -> ()\n", depth)


def alias_chain(sigil, first, step, length):
    links = (f"{sigil}a{n + 1} = {step.replace('@', f'{sigil}a{n}')}\n" for n in range(length))
    return f"{sigil}a0 = {first}\n{''.join(links)}{holding(f'{sigil}a{length}')}"


def run_capped(text, *flags):
    """irtext-opt with 1 GiB and 10 s of CPU, and with Python's own limits as low as they go."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    start = "import sys; from irtext.cli.opt import main; sys.setrecursionlimit(120); main()"
    command = [sys.executable, "-X", "int_max_str_digits=640", "-c", start]
    command += ["--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, preexec_fn=cap)


REFUSED = {
    "arrays": (holding(nested("[", "", "]", DEEP)), "nesting is deeper than the limit"),
    "dictionaries": (holding(nested("{a = ", "1", "}", DEEP)), "nesting is deeper"),
    "tuples": (holding(nested("tuple<", "i1", ">", DEEP)), "nesting is deeper"),
    "function types": (holding(nested("(", "", ") -> ()", DEEP)), "nesting is deeper"),
    "regions": (regions(DEEP), "nesting is deeper"),
    "modules": (nested("module {\n", "", "}\n", DEEP), "nesting is deeper"),
    "dense": (holding(f"dense<{nested('[', '1', ']', DEEP)}> : tensor<1xi8>"), "nesting is deeper"),
    "affine": (holding(f"affine_map<(i) -> {nested('(', 'i', ')', DEEP)}>"), "nesting is deeper"),
    "locations": (holding("loc" + nested('("a"', "", ")", DEEP)), "nesting is deeper"),
    "nesting by aliases": (alias_chain("!", "i1", "tuple<@>", 5000), "nesting is deeper"),
    "doubling attributes": (alias_chain("#", "1", "[@, @]", 60), "expands to more than"),
    "doubling types": (alias_chain("!", "i1", "tuple<@, @>", 60), "expands to more than"),
    "doubling locations": (
        alias_chain("#", 'loc("a")', "loc(callsite(@ at @))", 60),
        "expands to more than",
    ),
    "digits": (holding("9" * 10**6), "more than 40000 digits"),
    "digits of a size": (holding(f"tensor<{'9' * 10**6}xi1>"), "invalid dimension"),
    "digits of a width": (holding("i" + "9" * 10**6), "bitwidth is limited"),
    "digits of an element": (holding(f"dense<[{'9' * 10**6}]> : tensor<1xi8>"), "digits"),
    "result count": (f'%a:{"9" * 30} = "demo.op"() : () -> i1', "to bind"),
    "open string": (holding('"' + "\\\\" * 10**6), "in string literal"),
    "many open strings": ('"demo.op"() {a = #demo.x<' + '"\\"' * DEEP, "error"),
    "open body": (holding("#demo.x" + "<" * 10**6), "unbalanced"),
    "comments up to the end": ('"demo.op"(' + "// x\n" * DEEP, "expected ')'"),
    "slashes": ('%a = "demo.op"(%a ' + "/" * 10**6, "expected ')'"),
    "spaces in a shape": (holding("tensor<1" + " " * 10**6 + "f32>"), "expected 'x'"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_past_a_limit_the_refusal_is_clear(kind):
    text, message = REFUSED[kind]
    result = run_capped(text)
    assert result.returncode == 1
    assert result.stderr.startswith("<stdin>:")
    assert message in result.stderr.splitlines()[0]
    assert len(result.stderr) < 2000


BLOCKS = "".join(
    f"cf.cond_br %c, ^b{n}, ^end\n^b{n}:\n%v{n + 1} = arith.addi %v{n}, %v{n} : i8\n"
    for n in range(20_000)
)
CALL_SITES = alias_chain("#", 'loc("a")', 'loc(callsite("f" at @))', 5000)
SUM = f"affine_map<(i, j) -> ({' + '.join(f'i floordiv {n + 2}' for n in range(5000))})>"
ACCEPTED = {
    "regions": regions(250),
    "loops": "func.func @f(%n: index) {\n"
    + "".join(f"scf.for %i{n} = %n to %n step %n {{\n" for n in range(250))
    + "}\n" * 250
    + "return\n}",
    "arrays": holding(nested("[", "", "]", 250)),
    "tuples in regions": nested(
        '"demo.op"() ({', holding(nested("tuple<", "i1", ">", 120)), "}) : () -> ()", 120
    ),
    "call sites": CALL_SITES,
    "affine sum": holding(SUM),
    "blocks": f"func.func @f(%c: i1, %v0: i8) {{\n{BLOCKS}return\n^end:\nreturn\n}}",
    "wide integer": f"%c = arith.constant {'9' * 6000} : i20000",
    "huge splat": "%c = arith.constant dense<1.5> : tensor<1000000x1000000xf32>",
    "one long line": '"demo.op"() : () -> () ' * 20_000,
}


@pytest.mark.parametrize("kind", ACCEPTED)
@pytest.mark.parametrize("flags", [(), ("--mlir-print-local-scope", "--mlir-print-op-generic")])
def test_below_the_limits_the_print_reads_back(kind, flags):
    first = run_capped(ACCEPTED[kind], *flags)
    assert (first.returncode, first.stderr) == (0, "")
    assert run_capped(first.stdout, *flags).stdout == first.stdout


@pytest.mark.parametrize("text", [CALL_SITES, holding(SUM)], ids=["call sites", "affine sum"])
def test_long_chains_compare_print_and_pickle(text):
    first, second = (
        irtext.parse(text, allow_unregistered=True).body.operations[0].attributes["a"]
        for _ in range(2)
    )
    assert first == second == irtext.parse_attribute(str(first))
    assert pickle.loads(pickle.dumps(first)) == first
    assert len(repr(first)) < 300


def test_a_tree_built_too_deep_is_refused():
    module = ir.build_module()
    for _ in range(5000):
        module = ir.build_module([module])
    with pytest.raises(irtext.Error, match="nesting is deeper"):
        irtext.to_text(module)


def test_the_recursion_limit_is_put_back():
    before = sys.getrecursionlimit()
    with pytest.raises(irtext.Error):
        irtext.parse(regions(1000), allow_unregistered=True)
    assert sys.getrecursionlimit() == before


def test_a_vast_splat_of_extents_is_not_listed():
    vast = f"tensor<{2**60}xindex>"
    op = f'"shape.const_shape"() <{{shape = dense<1> : {vast}}}> : () -> {vast}'
    assert op in irtext.to_text(irtext.parse(f"%0 = {op}"))
