from pathlib import Path

import pytest

import irtext
from irtext.diagnostics import Source
from irtext.format import format_file

MESSY = """\
  #m=affine_map<(d0,d1)->(d0+1,d1)>   // kept


func.func @f( %a:tensor<4 x f32> ,%c:i1 )->f32{
// about the constant\t
\t%k=arith.constant   0x7F800000:f32 loc("a":1:2)\t
      %r:2=npu.op  %a,%k   {
  %z=arith.negf %k:f32
         }
 scf.if %c{%y=arith.negf %k:f32}else{
 // nothing
 }
      %s = arith.addf %k,%k
              : f32
 cf.br ^end(%s:f32)
    ^end( %x :f32 ) :
 "a.b"( %x ){z=[1,2],a=#npu.a< 1 ,
      2 >}:(f32)->()
return %x:f32
   }"""
TIDY = """\
#m = affine_map<(d0, d1) -> (d0 + 1, d1)>   // kept


func.func @f(%a: tensor<4 x f32>, %c: i1) -> f32 {
  // about the constant\t
  %k = arith.constant 0x7F800000 : f32 loc("a":1:2)
  %r:2=npu.op  %a,%k   {
    %z = arith.negf %k : f32
  }
  scf.if %c { %y = arith.negf %k : f32 } else {
    // nothing
  }
  %s = arith.addf %k, %k
          : f32
  cf.br ^end(%s : f32)
^end(%x: f32):
  "a.b"(%x) {z = [1, 2], a = #npu.a< 1 ,
      2 >} : (f32) -> ()
  return %x : f32
}"""


def fmt(text):
    return format_file(Source(text))


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_white_space_changes_and_only_once(mark, newline):
    messy, tidy = (
        mark + f"{text}\n// -----\n{text}\n".replace("\n", newline) for text in (MESSY, TIDY)
    )
    assert fmt(messy) == tidy
    assert fmt(tidy) == tidy


def test_a_region_may_hang_from_a_later_line():
    text = "npu.op\n  then {\n    npu.a\n  }\n  else {\n    npu.b\n  }\n"
    assert fmt(text.replace("npu.a", "  npu.a")) == text


@pytest.mark.parametrize("generic", [False, True])
def test_printed_text_is_left_alone_and_comes_back_when_flattened(generic):
    module = irtext.parse_file(Path(__file__).parents[1] / "stored_text.mlir")
    printed = irtext.to_text(module, generic=generic)
    assert fmt(printed) == printed
    assert fmt("\n".join(line.lstrip() for line in printed.split("\n"))) == printed


def test_a_chunk_that_cannot_be_read_is_refused_unless_it_is_meant_to_fail():
    broken, other = "  func.func @f(\n", "// -----\n  module {}\n"
    with pytest.raises(irtext.Error, match="expected"):
        fmt(broken + other)
    meant = "// expected-error @+1 {{expected}}\n" + broken
    assert fmt(meant + other) == meant + other.replace("  ", "")


def test_an_op_that_does_not_verify_is_only_indented():
    assert fmt("  %0 = arith.constant   1 : ui8\n") == "%0 = arith.constant   1 : ui8\n"


def test_slashes_in_a_string_start_no_comment():
    assert format_file(Source('npu.get "a://b"  \n')) == 'npu.get "a://b"\n'


def test_no_region_hangs_from_a_line_that_starts_in_an_opaque_body():
    text = "module {\nnpu.run #npu.a<\n  1> {\n    npu.stop\n  }\n}\n"
    assert format_file(Source(text)) == text.replace("npu.run", "  npu.run")


GENERIC = """\
func.func @f(%m: memref<f32>) {{
  linalg.generic {{indexing_maps = [affine_map<() -> ()>], iterator_types = []}}
      outs(%m : memref<f32>) {{
{label}^bb0(%x: f32):
{label}  linalg.yield %x : f32
{brace}}}
  return
}}
"""


def generic(label, brace):
    return GENERIC.format(label=" " * label, brace=" " * brace)


@pytest.mark.parametrize(
    ("label", "brace"), [(2, 2), (4, 2), (4, 4), (6, 6), (8, 2), (8, 6), (2, 6)]
)
def test_a_label_stays_in_any_of_its_usual_places(label, brace):
    assert fmt(generic(label, brace)) == generic(label, brace)


def test_a_stray_label_goes_where_the_printer_puts_it():
    assert fmt(generic(5, 2)) == generic(2, 2)


def test_later_lines_are_spaced_and_stay_under_their_token():
    old = "func.func private @f( f32,\n" + " " * 22 + "i8 )->f32\n"
    assert fmt(old) == "func.func private @f(f32,\n" + " " * 21 + "i8) -> f32\n"


@pytest.mark.parametrize(
    "text",
    [
        "!long = i8\n!x    = i1\n",
        "%0 = arith.constant dense<[[ 1,-2],\n    [30, 4]]> : tensor<2x2xi8>\n",
        "module {\nfunc.func @f() {\n  return\n}\n}\n",
        "     // CHECK: a\n// CHECK-SAME: b\nmodule {\n// CHECK: c\n  npu.op\n}\n",
        "%0 = gpu.alloc() : memref<f32>\n%1 = gpu.alloc  () : memref<f32>\n",
    ],
)
def test_what_was_laid_out_on_purpose_stays(text):
    assert fmt(text) == text


def test_a_check_line_that_is_lined_up_with_the_code_moves_with_it():
    new = "// CHECK: a\nmodule {\n  // CHECK: b\n  npu.op\n  // CHECK: c\n}\n"
    assert fmt("".join(f"  {line}" for line in new.splitlines(True))) == new
