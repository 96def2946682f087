import subprocess
import sys

PARSE_AND_DROP = """
import gc, irtext
text = "".join(f"%{n} = arith.constant 0 : i8\\n" for n in range(15_000))
for _ in range(40):
    module = irtext.parse(text)
print(sum(type(each) is type(module) for each in gc.get_objects()) // 15_000)
"""


def test_large_trees_that_were_dropped_do_not_pile_up():
    assert int(subprocess.check_output([sys.executable, "-c", PARSE_AND_DROP])) < 20
