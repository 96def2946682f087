import io
import sys

import pytest

from irtext.cli.opt import run

TEXT = """
func.func @f(%a: i32 loc("x"), %b: i32 loc(fused["f":1:2, "x"]), %c: index) {
  %0 = arith.constant dense<[1.5, 2.0, 3.0]> : tensor<3xf32> loc("1st weight")
  %1 = arith.constant dense<[true, false]> : tensor<2xi1> loc("")
  %2 = arith.constant sparse<[[0], [2]], [1, 2]> : tensor<4xi8>
  %3 = arith.constant dense_resource<short> : tensor<1xi8> loc(callsite("in"("deep") at "out"))
  %4 = arith.constant dense_resource<long> : tensor<2xi8> loc("arg2")
  %5:2 = arith.mului_extended %a, %b : i32 loc("product")
  %6:2 = builtin.unrealized_conversion_cast %5#1 : i32 to i8, i8 loc("pair")
  scf.for %i = %c to %c step %c {
    %7 = arith.addi %6#0, %6#1 : i8 loc("x")
  } loc("loop")
  cf.br ^next(%a : i32)
^next(%d: i32 loc("carried")):
  return
}
{-#
  dialect_resources: {builtin: {short: "0x0100000007", long: "0x010000000708"}},
  external_resources: {tool: {on: true}}
#-}
"""


@pytest.fixture
def printed(monkeypatch, capsys):
    def call(flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
        assert run(flags.split()) == 0
        return capsys.readouterr().out

    return call


CASES = [
    ("--mlir-print-elementsattrs-with-hex-if-larger=1", 'dense<"0x01">'),
    ("--mlir-print-elementsattrs-with-hex-if-larger=2", "dense<[true, false]>"),
    ("--mlir-print-elementsattrs-with-hex-if-larger -1", "dense<[1.5"),
    ("--mlir-elide-resource-strings-if-larger=14", 'short: "0x0100000007"\n'),
    ("--mlir-elide-resource-strings-if-larger=0", "{-#\n\n#-}"),
    ("--mlir-use-nameloc-as-prefix", "%_1st_weight = "),
    ("--mlir-use-nameloc-as-prefix --mlir-print-op-generic", "%product:2 = "),
    ("--mlir-disable-threading --verify-each=0", "%cst = "),
]


@pytest.mark.parametrize(("flags", "part"), CASES)
def test_a_flag_has_its_effect(printed, flags, part):
    assert part in printed(flags)


@pytest.mark.parametrize("flags", [flags for flags, _ in CASES])
def test_the_output_is_that_of_mlir_opt(printed, mlir_opt, flags):
    assert printed(flags) == mlir_opt(TEXT, *flags.split()).stdout


def test_a_name_from_a_location_can_be_read_back(tmp_path, capsys, mlir_opt):
    names = ["#a", "\\FFa", " a", "1 \\C3\\A9", "a\\09b", "-a"]
    text = "".join(f'%{n} = arith.constant 0 : i8 loc("{it}")\n' for n, it in enumerate(names))
    (path := tmp_path / "names.mlir").write_text(text)
    assert run(["--mlir-use-nameloc-as-prefix", str(path)]) == 0
    assert capsys.readouterr().out == mlir_opt(text, "--mlir-use-nameloc-as-prefix").stdout
