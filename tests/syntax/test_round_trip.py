"""Every value prints to text that parses to the same value."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext import ir
from irtext.core.values.floats import FLOAT_FORMATS

seeded = settings(derandomize=True, max_examples=300, deadline=None)

names = st.text(min_size=1, max_size=6)
sizes = st.none() | st.integers(0, 2**63 - 1)
shapes = st.lists(sizes, max_size=3)
integer_types = st.builds(ir.IntegerType, st.integers(1, 200), st.sampled_from(ir.Signedness))
# mlir-opt reads the two wider kinds through a double, so not all of their values come back.
float_types = st.sampled_from([n for n, f in FLOAT_FORMATS.items() if f.width <= 64]).map(
    ir.FloatType
)
scalars = integer_types | float_types | st.just(ir.index)
vectors = st.builds(
    lambda dims, element: ir.VectorType([n for n, _ in dims], element, [s for _, s in dims]),
    st.lists(st.tuples(st.integers(1, 99), st.booleans()), max_size=3),
    scalars,
)
elements = scalars | vectors | st.builds(ir.ComplexType, integer_types | float_types)
spaces = st.none() | st.builds(ir.IntegerAttr, st.integers(0, 9)) | st.builds(ir.StringAttr, names)


@st.composite
def memrefs(draw):
    shape, steps = draw(shapes), st.none() | st.integers(-99, 99)
    layout = ir.StridedLayout([draw(steps) for _ in shape], draw(steps))
    return ir.MemRefType(shape, draw(elements), draw(st.sampled_from([None, layout])), draw(spaces))


types = st.recursive(
    elements
    | memrefs()
    | st.just(ir.NoneType())
    | st.builds(ir.TensorType, shapes, elements, spaces)
    | st.builds(ir.UnrankedTensorType, elements)
    | st.builds(ir.UnrankedMemRefType, elements, spaces),
    lambda inner: (
        st.builds(ir.TupleType, st.lists(inner, max_size=3))
        | st.builds(ir.FunctionType, st.lists(inner, max_size=2), st.lists(inner, max_size=2))
    ),
    max_leaves=5,
)


def patterns_of(kind, type_):
    return st.integers(0, 2**type_.width - 1).map(lambda bits: kind(bits, type_))


numbers = st.integers(0, 2**32 - 1)
locations = st.recursive(
    st.builds(ir.FileLocation, names, numbers, numbers) | st.just(ir.UnknownLocation()),
    lambda inner: (
        st.builds(ir.NameLocation, names, inner) | st.builds(ir.CallSiteLocation, inner, inner)
    ),
    max_leaves=4,
)
attributes = st.recursive(
    integer_types.flatmap(lambda type_: patterns_of(ir.IntegerAttr, type_))
    | float_types.flatmap(lambda type_: patterns_of(ir.FloatAttr, type_))
    | st.builds(ir.StringAttr, st.text(), st.none() | scalars)
    | st.binary().map(lambda raw: ir.StringAttr(raw.decode("utf-8", "surrogateescape")))
    | st.builds(ir.SymbolRefAttr, names, st.lists(names, max_size=2))
    | st.builds(ir.TypeAttr, types)
    | st.just(ir.UnitAttr())
    | locations,
    lambda inner: (
        st.builds(ir.ArrayAttr, st.lists(inner, max_size=3))
        | st.builds(ir.DictionaryAttr, st.dictionaries(names, inner, max_size=3))
    ),
    max_leaves=5,
)


@seeded
@given(types)
def test_a_type_survives_printing(type_):
    assert irtext.parse_type(str(type_)) == type_


@seeded
@given(attributes)
def test_an_attribute_survives_printing_pickling_and_copying(attribute):
    assert irtext.parse_attribute(str(attribute)) == attribute
    assert pickle.loads(pickle.dumps(attribute)) == attribute
    assert copy.deepcopy(attribute) == attribute


def test_values_differ_by_bit_pattern_and_by_distinct_identity():
    assert ir.FloatAttr.of(0.0) != ir.FloatAttr.of(-0.0)
    assert ir.FloatAttr.of(float("nan")) == ir.FloatAttr.of(float("nan"))
    assert irtext.parse_attribute("distinct[0]<>") != irtext.parse_attribute("distinct[0]<>")


def test_threads_that_parse_at_once_get_equal_results():
    text = "\n".join(
        f"func.func @f{n}(%x: tensor<{n}x977xf32>) {{\n"
        f"  %y = arith.addf %x, %x : tensor<{n}x977xf32>\n  return\n}}"
        for n in range(200)
    )
    with ThreadPoolExecutor(4) as pool:
        modules = list(pool.map(irtext.parse, [text] * 8))
    assert len({str(module) for module in modules}) == 1
    assert (
        len({result.type for each in modules for op in each.walk() for result in op.results}) == 200
    )
