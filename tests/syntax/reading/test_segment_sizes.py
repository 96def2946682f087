import pytest

import irtext
from irtext.dialects import ANY_TYPE, Dialect, register, variadic


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ('%0 = "pairs.split"() {result_segment_sizes = array<i32: 0, 1>} : () -> i8', (0, 1)),
        ('"pairs.split"() : () -> ()', (0, 0)),
    ],
)
def test_result_sizes_may_have_their_old_name_or_be_absent(no_loaded_dialects, text, sizes):
    dialect = Dialect("pairs")
    dialect.op("split", results={"low": variadic(ANY_TYPE), "high": variadic(ANY_TYPE)})
    register(dialect)
    (op,) = irtext.parse(text).body.operations
    assert {name: each.items for name, each in op.attributes.items()} == {
        "resultSegmentSizes": sizes
    }
