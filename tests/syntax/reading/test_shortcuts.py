"""What is put together from known parts, or read in bulk, equals what the grammar reads."""

import gc

import pytest

import irtext

ENCODING = "#sparse_tensor.encoding<{{ map = ({}) -> ({}){} }}>"


@pytest.mark.parametrize(
    "text",
    [
        "tensor<0x71x?xf32>",
        "tensor<f32>",
        "memref<?x72xindex>",
        "(tensor<73xf32>, index) -> (memref<74xf32>, f32)",
        "((f32) -> f32, tensor<75xf32>) -> ()",
        "() -> ((index) -> tensor<76xf32>)",
    ],
)
def test_a_type_of_known_parts(text):
    irtext.parse_type("tuple<f32, index>")
    assert str(irtext.parse_type(text)) == text


def test_a_type_of_known_parts_obeys_its_rules():
    irtext.parse_type("none")
    with pytest.raises(irtext.Error, match=r"1:\d+: error: invalid memref element type"):
        irtext.parse_type("memref<4xnone>")


def test_a_known_level_means_something_else_under_other_dimensions():
    levels = "i : dense, j : compressed"
    irtext.parse_attribute(ENCODING.format("i, j", levels, ", crdWidth = 8"))
    swapped = irtext.parse_attribute(ENCODING.format("j, i", levels, ""))
    assert str(swapped) == ENCODING.format("d0, d1", "d1 : dense, d0 : compressed", "")
    mixed = irtext.parse_attribute(
        ENCODING.format("i, j", "j : compressed, i : dense", ", crdWidth = 8")
    )
    assert str(mixed) == ENCODING.format("d0, d1", "d1 : compressed, d0 : dense", ", crdWidth = 8")


def test_an_encoding_of_known_levels_obeys_its_rules():
    irtext.parse_attribute(ENCODING.format("i, j", "i : batch, j : dense", ""))
    with pytest.raises(irtext.Error, match=r"1:\d+: error: Batch lvlType can only be leading"):
        irtext.parse_attribute(ENCODING.format("i, j", "j : dense, i : batch", ""))


@pytest.mark.parametrize(
    "location",
    [
        *('"f":1:2', '"f":1:2 to :2', '"f":1:2 to :5', '"f":1:2 to 0:0', '""', '"n"(#loc1)'),
        *('"n"(#loc2)', "callsite(#loc1 at #loc2)", "fused[#loc1, #loc2, #loc1]", "fused[#loc2]"),
    ],
)
def test_location_aliases_in_bulk(location):
    text = (
        f'#loc1 = loc("a")\n#loc2 = loc(unknown)\n#loc3 = loc({location})\nmodule {{}} loc(#loc3)'
    )
    assert irtext.parse(text).location is irtext.parse(text.replace(" = ", "  = ")).location


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('#loc1 = loc("b")', "redefinition of attribute alias id 'loc1'"),
        ('#loc2 = loc("b"(#loc3))', "undefined symbol alias id 'loc3'"),
        ('#loc2 = 5 #loc3 = loc("b"(#loc2))', "expected location attribute"),
    ],
)
def test_a_faulty_location_alias(second, message):
    with pytest.raises(irtext.Error, match=rf"2:\d+: error: {message}"):
        irtext.parse(f'#loc1 = loc("a")\n{second}')


def test_location_aliases_may_not_double_without_end():
    lines = [f"#loc{n + 1} = loc(callsite(#loc{n} at #loc{n}))" for n in range(40)]
    with pytest.raises(irtext.Error, match="expands to more than the limit"):
        irtext.parse("\n".join(['#loc0 = loc("a":1:1)', *lines]))


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_parsing_leaves_the_collector_as_it_was(switch):
    switch()
    before = gc.isenabled()
    try:
        irtext.parse("module {}")
        with pytest.raises(irtext.Error):
            irtext.parse("module {")
        assert gc.isenabled() is before
    finally:
        gc.enable()
