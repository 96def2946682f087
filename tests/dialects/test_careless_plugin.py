"""A plug-in that keeps none of the conventions of the bundled ops still gets right results."""

import pytest

import irtext
from irtext import dialects
from irtext.cli.opt import run

SECTION = '{-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}'
careless = dialects.Dialect("careless")
checked = []


def operands_differ(op):
    checked.append(op.name)
    if op.operands[0] is op.operands[1]:
        raise op.error("needs two different operands")


def parse_value(reader, draft):
    draft.attributes["value"] = reader.attribute()


for name, traits in (("pair", []), ("cached_pair", [dialects.Trait.CACHED])):
    careless.op(
        name,
        operands={"a": dialects.ANY_TYPE, "b": dialects.ANY_TYPE},
        format="$a `,` $b attr-dict `:` type($a) `,` type($b)",
        traits=traits,
        checks=[operands_differ],
    )
for name, spell in (("by_str", "{}"), ("forgetful", "unit")):
    careless.op(
        name,
        attributes={"value": dialects.ANY_ATTRIBUTE},
        parse=parse_value,
        print=lambda _, op, spell=spell: " " + spell.format(op.attributes["value"]),
    )
dialects.register(careless)


def pairs(name, *operands):
    lines = "".join(f"careless.{name} {each} : i1, i1\n" for each in operands)
    return f"func.func @f(%a: i1, %b: i1) {{\n{lines}return\n}}"


def test_a_check_runs_on_an_op_whose_line_has_passed():
    irtext.parse(pairs("pair", "%a, %b", "%a, %b"))
    for operands in (["%a, %a"], ["%a, %b", "%a, %b", "%a, %a"]):
        with pytest.raises(irtext.Error, match="two different operands"):
            irtext.parse(pairs("pair", *operands))


def test_a_cached_check_runs_once_in_each_run():
    checked.clear()
    for _ in range(2):
        irtext.parse(pairs("cached_pair", "%a, %b", "%b, %a", "%a, %b"))
    assert checked == ["careless.cached_pair"] * 2


def test_printing_with_str_keeps_resources_and_identities():
    text = "careless.by_str distinct[5]<>\ncareless.by_str [distinct[6]<>, distinct[5]<>]\n"
    text += f"careless.by_str dense_resource<w> : tensor<1xi8>\n{SECTION}"
    printed = str(irtext.parse(text))
    assert "by_str [distinct[1]<>, distinct[0]<>]" in printed
    assert 'w: "0x0100000007"' in printed


@pytest.mark.parametrize(("name", "status"), [("by_str", 0), ("forgetful", 1)])
def test_verify_roundtrip_notices_a_loss_in_the_custom_form(name, status, tmp_path, capfd):
    path = tmp_path / "weights.mlir"
    path.write_text(f"careless.{name} dense_resource<w> : tensor<1xi8>\n{SECTION}")
    assert run([str(path), "--verify-roundtrip"]) == status
    assert ("does not read back from its custom form" in capfd.readouterr().err) == bool(status)
