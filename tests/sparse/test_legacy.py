import pytest

import irtext
from irtext.diagnostics import Source
from irtext.sparse.legacy import translate
from irtext.syntax.reading.values import ValueReader

ALIAS = "#transposed = affine_map<(i, j) -> (j, i)>\n"


def hint_for(entries):
    with pytest.raises(irtext.Error) as caught:
        irtext.parse(f"{ALIAS}#old = #sparse_tensor.encoding<{{ {entries} }}>")
    return caught.value.diagnostics[0].hint


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('dimLevelType = ["dense", "compressed"]', "(d0, d1) -> (d0 : dense, d1 : compressed)"),
        (
            '"dimLevelType" = ["compressed"], "pointerBitWidth" = 8, indexBitWidth = 0',
            "(d0) -> (d0 : compressed), posWidth = 8",
        ),
        (
            'crdWidth = 8, dimOrdering = #transposed, lvlTypes = ["compressed-nu-no", "singleton"]',
            "(d0, d1) -> (d1 : compressed(nonunique, nonordered), d0 : singleton), crdWidth = 8",
        ),
        ('lvlTypes = ["compressed_hi_nu"]', "(d0) -> (d0 : loose_compressed(nonunique))"),
        ('lvlTypes = ["compressed24"]', "(d0) -> (d0 : structured[2, 4])"),
        (
            'dimLevelType = ["dense", "compressed"], dimOrdering = #transposed,'
            "higherOrdering = affine_map<(i)[c] -> (c * i, i)>",
            "[s0](d0) -> (d0 : dense, d0 * s0 : compressed)",
        ),
        (
            'lvlTypes = ["compressed"], dimSlices = [(1, ?, 2)]',
            "(d0 : #sparse_tensor<slice(1, ?, 2)>) -> (d0 : compressed)",
        ),
        (
            "map = (i) -> (i : compressed(nonunique, high))",
            "(d0) -> (d0 : loose_compressed(nonunique))",
        ),
        (
            "map = (i) -> (i floordiv 4 : dense, i mod 4 : block2_4)",
            "(d0) -> (d0 floordiv 4 : dense, d0 mod 4 : structured[2, 4])",
        ),
        ("map = (i) -> (i : block[1, 8])", "(d0) -> (d0 : structured[1, 8])"),
        ("map = (i) -> (i : dense), indexBitWidth = 16", "(d0) -> (d0 : dense), crdWidth = 16"),
    ],
)
def test_the_hint_gives_todays_spelling(old, new):
    assert hint_for(old) == f"today's spelling is #sparse_tensor.encoding<{{ map = {new} }}>"


def test_the_preview_syntax_comes_with_a_warning():
    hint = hint_for("NEW_SYNTAX = (i, j) -> (j : dense, i : compressed)")
    assert "(d1 : dense, d0 : compressed)" in hint
    assert "the meaning may change" in hint


def test_a_translation_that_breaks_a_rule_says_so():
    hint = hint_for('dimLevelType = ["dense", "singleton"]')
    assert "(d0 : dense, d1 : singleton)" in hint
    assert "before singleton level" in hint


@pytest.mark.parametrize(
    "entries",
    ['lvlTypes = ["sparse"]', "dimToLvl = 1", 'lvlTypes = ["dense"], dimToLvl = #transposed'],
)
def test_an_old_key_that_cannot_be_translated_still_names_its_successor(entries):
    assert hint_for(entries) == "this key is now a part of map, as in map = (i) -> (i : compressed)"


def test_edits_keep_names_comments_and_layout():
    old = """<{
      dimLevelType = [ "dense", "compressed" ],  // by column
      pointerBitWidth = 0x20,
      dimOrdering = affine_map<(row,col) -> (col,row)>
    }>"""
    new = """<{
      map = (row, col) -> (col : dense, row : compressed),  // by column
      posWidth = 0x20
    }>"""
    assert translate(ValueReader(Source(old))).text == new


def test_todays_spelling_needs_no_translation():
    assert translate(ValueReader(Source("<{ map = (i) -> (i : dense) }>"))) is None
