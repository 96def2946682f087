import copy
from collections import Counter
from random import Random

import pytest

import irtext
from irtext import ir
from irtext.source.as_written import preparing
from lossless_trials import trials

DIGITS = [Random(seed).randbytes(4096).hex() for seed in range(3)]
FUNCTION = """\
// About {n}.
func.func @f{n}(%x: f32 loc(#in{n}), %i: index) -> f32 {{
  %c = arith.constant {n}.0 : f32  // exactly
  {extra}

  scf.for %k = %i to %i step %i {{
    %0 = arith.addf %x,  %c : f32 loc(#shared)
  }}
  cf.br ^end(%c : f32)
^end(%r: f32):
  return %r : f32
}}  // after {n}
"""
EXTRAS = [
    "%a = affine.apply #shift(%i)",
    "%w = arith.constant dense_resource<one> : tensor<1024xf32>",
    "%h = arith.truncf %x : f32 to f16",
    f'%d = arith.constant dense<"0x{DIGITS[2]}"> : tensor<1024xi32>',
    "%a = affine.apply affine_map<(d0) -> (d0 + 7)>(%i)",
    "%y = func.call @f0(%x, %i) : (f32, index) -> f32",
    "%w = arith.constant dense_resource<one> : tensor<1024xf32>",
    "%w = arith.constant dense_resource<two> : tensor<1024xf32>",
]
FUNCTIONS = [FUNCTION.format(n=n, extra=extra) for n, extra in enumerate(EXTRAS)]
HEAD = "// A header.\n\n#shift = affine_map<(i) -> (i + 1)>\n"
HEAD += "".join(f'#in{n} = loc("in.py":{n}:1)\n' for n in range(len(EXTRAS)))
TAIL = f"""#shared = loc("all.py":1:1)
{{-# dialect_resources: {{ builtin: {{
  one: "0x04000000{DIGITS[0]}",
  two: "0x04000000{DIGITS[1]}"
}} }} #-}}
"""
TEXT = HEAD + "\n".join(FUNCTIONS) + TAIL
LAYOUTS = {
    "implied module": TEXT,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "written module": f"{HEAD}module {{\n{''.join(FUNCTIONS)}}}\n{TAIL}",
    "alias between": f"{HEAD}{''.join(FUNCTIONS[:4])}!t = i8\n{''.join(FUNCTIONS[4:])}{TAIL}",
    "modules": "".join(f"module {{ func.func private @f{n}() }}\n" for n in range(5)),
}


@pytest.fixture
def texts_read(monkeypatch):
    texts, read = [], preparing.Prepared.read
    monkeypatch.setattr(
        preparing.Prepared, "read", lambda self, text: texts.append(text) or read(self, text)
    )
    return texts


def ops_of(module, number):
    return list(module.body.operations[number].walk())


@pytest.mark.parametrize("copied", [lambda it: it, ir.Operation.clone, copy.deepcopy])
def test_untouched_functions_and_weights_are_not_read_again(copied, texts_read):
    module = copied(irtext.parse(TEXT))
    ops_of(module, 4)[1].attributes["test.new"] = ir.UnitAttr()
    expected = TEXT.replace("arith.constant 4.0", "arith.constant {test.new} 4.0")
    assert irtext.to_text(module, as_written=True) == expected
    assert texts_read
    assert not any("func @f1" in text or digits in text for text in texts_read for digits in DIGITS)


def resource_of(module, number):
    return ops_of(module, number)[2].attributes["value"].resource


def swap_functions(module):
    ops = module.body.operations
    ops[1], ops[2] = ops[2], ops[1]


def copy_an_op_out(module):
    loop = ops_of(module, 1)[3]
    values = dict.fromkeys(loop.operands, ops_of(module, 5)[0].body.arguments[1])
    values |= dict.fromkeys(ops_of(module, 1)[4].operands, ops_of(module, 5)[1].result)
    ops_of(module, 5)[3].insert_before(loop.clone(values))


PLACE = ir.FileLocation("new.py", 1, 2)
SEVEN = irtext.parse_attribute("affine_map<(d0) -> (d0 + 7)>")
EDITS = {
    "type": lambda m: setattr(ops_of(m, 2)[2].result, "type", ir.bf16),
    "operand": lambda m: ops_of(m, 1)[4].operands.reverse(),
    "attribute's name": lambda m: ops_of(m, 1)[0].attributes.update({"test.a": ir.UnitAttr()}),
    "location": lambda m: setattr(ops_of(m, 1)[4], "location", PLACE),
    "argument's location": lambda m: setattr(ops_of(m, 1)[0].body.arguments[0], "origin", PLACE),
    "block argument": lambda m: (
        ops_of(m, 1)[0].regions[0].blocks[1].add_argument(ir.f32),
        ops_of(m, 1)[-2].operands.append(ops_of(m, 1)[1].result),
    ),
    "data": lambda m: setattr(resource_of(m, 1), "data", bytes(4096)),
    "key": lambda m: setattr(resource_of(m, 1), "key", "other"),
    "weight that is still used": lambda m: ops_of(m, 6)[2].erase(),
    "last use of a weight": lambda m: ops_of(m, 7)[2].erase(),
    "map that is spelled out": lambda m: ops_of(m, 1)[1].attributes.update({"test.map": SEVEN}),
    "aliased map": lambda m: ops_of(m, 0)[2].attributes.update(map=SEVEN),
    "erased function": lambda m: m.body.operations[3].erase(),
    "order": swap_functions,
    "first function last": lambda m: m.body.append(m.body.operations[0].detach()),
    "copy": copy_an_op_out,
    "module": lambda m: m.attributes.update({"test.a": ir.UnitAttr()}),
    "metadata": lambda m: setattr(
        ops_of(m, 1)[0], "metadata", {"external_resources": {"tool": {"on": "true"}}}
    ),
}


@pytest.mark.parametrize("layout", ["written module", "alias between"])
@pytest.mark.parametrize("edit", EDITS)
def test_no_kind_of_edit_is_passed_over(edit, layout):
    module = irtext.parse(LAYOUTS[layout])
    EDITS[edit](module)
    text = irtext.to_text(module, as_written=True)
    assert LAYOUTS[layout] != text == trials.in_full(module)
    assert ir.equivalent(irtext.parse(text), module)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_seeded_edits_give_what_reading_all_again_gives(layout):
    for seed in range(4):
        module, _ = trials.edited(LAYOUTS[layout], Random(seed), Counter())
        assert irtext.to_text(module, as_written=True) == trials.in_full(module)


def test_hidden_functions_are_indented_when_the_module_gets_written_out(texts_read):
    module = irtext.parse(TEXT)
    EDITS["module"](module)
    text = irtext.to_text(module, as_written=True)
    assert not any("func @f1" in each for each in texts_read)
    assert text == trials.in_full(module)


def test_an_untouched_call_is_verified_against_its_edited_callee():
    module = irtext.parse(TEXT)
    module.body.operations[0].attributes["sym_name"] = ir.StringAttr("gone")
    with pytest.raises(irtext.Error, match="'f0' does not reference a valid function"):
        irtext.to_text(module, as_written=True)


def test_an_edit_that_was_verified_and_undone_leaves_no_trace():
    module = irtext.parse(TEXT)
    expected, add = irtext.to_text(module), ops_of(module, 1)[4]
    add.attributes["test.a"] = ir.UnitAttr()
    irtext.verify(module)
    del add.attributes["test.a"]
    assert irtext.to_text(module) == expected


def test_a_part_of_the_wrong_class_is_named():
    module = irtext.parse(TEXT)
    ops_of(module, 1)[1].result.type = "f32"
    with pytest.raises(irtext.Error, match="is of class str"):
        irtext.verify(module)
