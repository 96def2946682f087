import pytest

from irtext.diagnostics import Source
from irtext.upgrade import upgrade

TEXT = """\
func.func @copy(%from: memref<4xi8>, %to: memref<4xi8>) {
  "linalg.generic"(%from, %to) ({
  ^bb0(%x: i8, %y: i8):
    "linalg.yield"(%x) : (i8) -> ()
  }) {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
      note = NOTE, iterator_types = [KIND], SIZES} : (memref<4xi8>, memref<4xi8>) -> ()
  return
}
"""
OLD = TEXT.replace("KIND", '"parallel"').replace(
    "SIZES", "operand_segment_sizes = dense<1> : vector<2xi32>"
)
NEW = TEXT.replace("KIND", "#linalg.iterator_type<parallel>").replace(
    "SIZES", "operandSegmentSizes = array<i32: 1, 1>"
)


@pytest.mark.parametrize(
    "note",
    [
        "affine_set<(i) : (i <= 3)>",
        "affine_set<(i) : (i >= 3)>",
        "affine_set<(i) : (i < = 3, i > = 0)>",
        "[affine_set<(i) : (i <= 3)>, affine_set<(i) : (i <= 4)>]",
        "(i8) -> i8",
        '"(<{[ // \\" }"',
        "[1 // ] } <\n]",
        "#my.compare<=>",
        "#my.compare<!=>",
        "#my.rule<a -> b>",
        '#my.rule<"a => b >">',
        "#my.url<http://host/path>",
    ],
)
def test_what_only_looks_like_a_bracket_or_a_comment_hides_no_later_attribute(note):
    result = upgrade(Source(OLD.replace("NOTE", note)))
    assert (result.text, result.remarks) == (NEW.replace("NOTE", note), ())
