import itertools
import pickle

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.complex_number import ComplexNumberAttr
from irtext.core.values.types import TensorType, bf16, f16, f32, f64, i1, i32, index
from irtext.sparse import DimSlice, Encoding, LevelFormat, LevelType, encoding_of


def parse(entries):
    return irtext.parse_attribute(f"#sparse_tensor.encoding<{{ {entries} }}>")


@st.composite
def level_types(draw, count):
    if draw(st.integers(0, 5)) == 0:
        return [*["dense"] * (count - 1), LevelType("structured", n=draw(st.integers(0, 4)), m=4)]
    levels = [LevelType("batch")] * draw(st.integers(0, 1))
    soa = draw(st.booleans())
    while len(levels) < count:
        names = ["dense", "compressed", "loose_compressed"]
        names += ["singleton"] * 2 if levels and levels[-1].has_coordinates else []
        name = draw(st.sampled_from(names))
        flags = {
            flag: name != "dense" and draw(st.booleans()) for flag in ("nonunique", "nonordered")
        }
        levels.append(LevelType(name, soa=soa and name == "singleton", **flags))
    return levels


@st.composite
def maps(draw):
    dims = draw(st.permutations([AffineDim(at) for at in range(draw(st.integers(1, 4)))]))
    blocked = draw(st.lists(st.sampled_from(dims), unique=True))
    outer = [dim // 4 if dim in blocked else dim for dim in dims]
    return AffineMap(len(dims), 0, outer + [dim % 4 for dim in blocked])


float_types = st.sampled_from([f16, bf16, f32, f64])
numbers = st.one_of(
    st.none(),
    st.builds(IntegerAttr, st.integers(0, 1), st.sampled_from([i1, i32, index])),
    st.builds(FloatAttr.rounded, st.floats(), float_types),
    st.builds(ComplexNumberAttr.of, st.complex_numbers(max_magnitude=65504), float_types),
)
widths = st.sampled_from([0, 8, 16, 32, 64])
bounds = st.none() | st.integers(1, 2**63 - 1)


@st.composite
def encodings(draw):
    mapping = draw(maps())
    is_sliced = mapping.is_permutation and draw(st.booleans())
    slices = st.none() | st.builds(DimSlice, bounds, bounds, bounds)
    return Encoding(
        draw(level_types(len(mapping.results))),
        evolve(mapping, symbol_count=draw(st.integers(0, 1))),
        pos_width=draw(widths),
        crd_width=draw(widths),
        explicit_val=draw(numbers),
        implicit_val=draw(numbers),
        dim_slices=[draw(slices) for _ in range(mapping.dim_count * is_sliced)],
    )


@settings(derandomize=True, deadline=None, max_examples=200)
@given(encodings())
def test_an_encoding_survives_printing_and_pickling(encoding):
    assert irtext.parse_attribute(str(encoding)) == encoding
    assert pickle.loads(pickle.dumps(encoding)) == encoding


@settings(derandomize=True, deadline=None, max_examples=50)
@given(maps())
def test_the_inferred_inverse_gives_the_coordinates_back(mapping):
    inverse = Encoding(["dense"] * len(mapping.results), mapping).lvl_to_dim
    for point in itertools.permutations([1, 6, 11, 20], mapping.dim_count):
        assert inverse.evaluate(mapping.evaluate(point)) == point


@pytest.mark.parametrize(
    ("encoding", "levels"),
    [
        (Encoding.csr(), "i : dense, j : compressed"),
        (Encoding.csc(), "j : dense, i : compressed"),
        (Encoding.dcsr(), "i : compressed, j : compressed"),
        (Encoding.csf(2), "i : compressed, j : compressed"),
        (Encoding.coo(), "i : compressed(nonunique), j : singleton"),
        (Encoding.coo(soa=True), "i : compressed(nonunique), j : singleton(soa)"),
        (
            Encoding.bsr(2, 3),
            "i floordiv 2 : dense, j floordiv 3 : compressed, i mod 2 : dense, j mod 3 : dense",
        ),
        (Encoding.bsr(1, 3), "i : dense, j floordiv 3 : compressed, j mod 3 : dense"),
        (Encoding.n_out_of_m(2, 4), "i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]"),
    ],
)
def test_named_formats(encoding, levels):
    assert encoding == parse(f"map = (i, j) -> ({levels})")


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Encoding([]), "non-empty array"),
        (lambda: Encoding(["dense", "singleton"]), "before singleton level"),
        (lambda: Encoding([LevelType("undef")]), "unknown level format"),
        (lambda: Encoding([LevelType("structured", n=3, m=2)]), "n <= m"),
        (lambda: Encoding(["dense"], AffineMap.identity(2)), "level-rank mismatch"),
        (lambda: Encoding.csr(explicit_val=1), "numeric value for explicitVal"),
        (lambda: Encoding.bsr(0, 2), "positive block size"),
        (lambda: Encoding.bsr(2, 2, dim_slices=[DimSlice(), None]), "dimSlices expected"),
        (lambda: evolve(Encoding.csr(), crd_width=12), "coordinate bitwidth: 12"),
        (lambda: DimSlice(-1), "offset/size/stride"),
        (lambda: TensorType([4], f32, Encoding.csr()), "dimension-rank mismatch"),
    ],
)
def test_built_encodings_obey_the_rules(build, message):
    with pytest.raises(irtext.Error, match=message):
        build()


def test_evolving_the_map_changes_the_inverse():
    assert evolve(Encoding.csr(), dim_to_lvl=AffineMap.permutation([1, 0])) == Encoding.csc()
    assert Encoding.csc().lvl_to_dim == AffineMap.permutation([1, 0])
    assert parse("map = [s](i) -> (i : dense)").lvl_to_dim is None


def test_level_sizes_follow_the_last_coordinate():
    assert Encoding.csc().lvl_shape([3, None]) == (None, 3)
    assert Encoding.bsr(2, 3).lvl_shape([None, 4]) == (None, 2, 2, 1)


def test_coo_segments_cover_a_compressed_level_and_its_singletons():
    encoding = Encoding(["compressed", "loose_compressed(nonunique)", "singleton(soa)", "dense"])
    assert [(each.levels, each.is_soa) for each in encoding.coo_segments] == [(range(1, 3), True)]


def test_a_storage_specifier_keeps_only_what_shapes_the_buffers():
    kept = Encoding.coo(soa=True, pos_width=8).for_storage_specifier()
    plain = Encoding(["compressed", "singleton(soa)"])
    assert str(kept) == str(plain)
    assert kept != plain
    assert kept.for_storage_specifier() == kept


def test_only_sparse_tensor_types_have_an_encoding():
    assert encoding_of(TensorType([2, 2], f32, Encoding.csr())) == Encoding.csr()
    assert encoding_of(TensorType([2, 2], f32, IntegerAttr(1))) is None
    assert encoding_of(f32) is None


def test_the_excerpt_underlines_the_culprit():
    with pytest.raises(irtext.Error) as caught:
        parse("\n  map = (i) -> (i : dense),\n  crdWidth = 12\n")
    assert str(caught.value).splitlines() == [
        "<string>:1:16: error: unexpected coordinate bitwidth: 12",
        "    3 |   crdWidth = 12",
        "      |              ^~ use 0 (index), 8, 16, 32 or 64",
    ]


def test_a_block_size_beyond_32_bits_is_quoted_whole():
    with pytest.raises(irtext.Error, match="the block size is 4294967300, but m is 4"):
        parse("map = (i) -> (i floordiv 4294967300 : dense, i mod 4294967300 : structured[2, 4])")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Encoding("dense"), "a list of level types"),
        (lambda: Encoding(["dense", "compressed"], [1, 0]), "must be an AffineMap, not list"),
        (lambda: Encoding.csr(dim_slices=[(0, 4, 1), None]), "a DimSlice or None, not tuple"),
        (lambda: DimSlice(0.0), "integer"),
        (lambda: LevelType("dense").to_bits(18), "expected a BitLayout"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(mistake, message):
    with pytest.raises(TypeError, match=message):
        mistake()


def test_a_level_may_be_given_as_its_format():
    assert Encoding([LevelFormat.DENSE, LevelFormat.COMPRESSED]) is Encoding.csr()


def test_minus_one_is_not_a_dynamic_size():
    with pytest.raises(irtext.Error, match="None is a dynamic size"):
        Encoding.csr().lvl_shape([3, -1])
