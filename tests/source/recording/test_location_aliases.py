import irtext

TEXT = """\
%a = arith.constant 1 : i8 loc(#loc1)
%b = arith.constant 2 : i8 loc(#loc2)
#loc1 = loc("net.py":1:1)
#loc2 = loc("net.py":2:1)
"""


def test_the_location_of_an_erased_op_goes_with_it():
    module = irtext.parse(TEXT)
    module.body.operations[0].erase()
    assert irtext.to_text(module, as_written=True).splitlines() == TEXT.splitlines()[1::2]
