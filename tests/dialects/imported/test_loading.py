import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext import ir
from irtext.cli import main, opt
from irtext.core.tree.effects import has_effects
from irtext.dialects import Directive, Interface, Pieces, implements, load_dialect, supply
from irtext.dialects.imported import files, ops, predicates, relations

pytestmark = pytest.mark.usefixtures("no_loaded_dialects")

SAMPLE = Path(__file__).with_name("raster_version_1.json")
"""Users have committed files like this one, so it must never be made anew."""

PIPELINE = """\
module {
  raster.pipeline @soften(%arg0: !raster.image<f32, channels = 3>, %arg1: index) -> f32 {
    %0 = blur %arg0 with <1 : 1, 2, 1> border <mirror> : <f32, channels = 3>
    %1 = blur %0 with <2> {passes = 2 : i32} : <f32, channels = 3>
    %2 = sample %1[%arg1, 0] : <f32, channels = 3>
    %3 = "raster.rotate"(%1) <{degrees = 90 : i32}> : (!raster.image<f32, channels = 3>) -> \
!raster.image<f32, channels = 3>
    emit %2 : f32
  }
}
"""


def reprinted(text, **options):
    return irtext.to_text(irtext.parse(text), **options).removesuffix("\n")


@pytest.fixture
def with_functions(no_loaded_dialects):
    supply("raster", Pieces(functions=["pipeline"]))


@pytest.fixture
def changed(tmp_path):
    """Writes the sample with other fields at its top."""

    def write(file="raster.json", **fields):
        (tmp_path / file).write_text(json.dumps(json.loads(SAMPLE.read_text()) | fields))
        return tmp_path / file

    return write


def test_a_file_of_version_1_reads_and_prints_both_forms(with_functions):
    load_dialect(SAMPLE)
    generic = reprinted(PIPELINE, generic=True)

    assert reprinted(PIPELINE) == reprinted(generic) == PIPELINE
    assert "border = #raster.border<clamp>, kernel = #raster.kernel<2>, passes = 2" in generic


def test_a_function_with_a_cpp_parser_is_an_unknown_op_that_prints_as_it_was():
    load_dialect(SAMPLE)
    module = irtext.parse(PIPELINE)

    assert [op.is_known for op in module.walk()][:3] == [True, False, True]
    assert PIPELINE.splitlines()[1] in irtext.to_text(module)
    assert ir.equivalent(irtext.parse(irtext.to_text(module)), module)
    assert irtext.to_text(module, as_written=True) == PIPELINE


def test_such_a_function_has_no_generic_form(tmp_path, capsys):
    (path := tmp_path / "stored.mlir").write_text(PIPELINE)
    assert opt.run([f"--load-dialect={SAMPLE}", str(path)]) == 0
    assert opt.run([f"--load-dialect={SAMPLE}", "--mlir-print-op-generic", str(path)]) == 1
    assert "has no generic form" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("npu.wait %arg1", "Dialect `npu' not found"),
        ("wait %arg1", "custom op 'wait' is unknown"),
        ('"npu.wait"() : () -> ()', "unregistered dialect"),
        ("%4 = rotate %1 90 : <f32, channels = 3>", "the custom form of 'raster.rotate' needs"),
        ("%4 = arith.addf %arg1, %arg1 : f32", "expects different type"),
        ("%4 = arith.addi %arg1, %gone : index", "undeclared SSA value"),
    ],
)
def test_within_such_a_function_a_plain_parse_is_as_strict_as_ever(line, message):
    load_dialect(SAMPLE)
    with pytest.raises(irtext.Error, match=message):
        irtext.parse(PIPELINE.replace("emit %2", f"{line}\n    emit %2"))


def test_an_unknown_op_tells_what_its_declaration_knows(changed):
    ops = json.loads(SAMPLE.read_text())["ops"]
    ops |= {"show": {"cpp_parser": True}, "end": {"traits": ["Pure", "IsTerminator"]}}
    load_dialect(changed(ops=ops))
    text = "raster.show @a\nraster.pipeline @p(%x: !raster.image<i8>) {\n%y = rotate %x 9\nend\n}"
    _, show, pipeline, rotate, end = irtext.parse(text, allow_unknown=True).walk()

    assert ["sym_name" in op.attributes for op in (show, pipeline)] == [False, True]
    assert [has_effects(op) for op in (rotate, end)] == [False, None]


def test_an_op_can_be_built_with_its_result_inferred():
    load_dialect(SAMPLE)
    image = ir.Block([irtext.parse_type("!raster.image<i8>")]).arguments[0]
    position = ir.DenseArrayAttr(ir.i64, [0, 0])

    assert ir.build("raster.sample", image=image, static_position=position).result.type is ir.i8


def test_values_that_a_directive_cannot_spell_are_printed_in_generic_form():
    load_dialect(SAMPLE)
    op = '"raster.sample"(%arg0, %arg1) <{static_position = array<i64: 0>}>'
    signature = "(!raster.image<i8>, index) -> i8"
    text = f"func.func @f(%arg0: !raster.image<i8>, %arg1: index) {{ {op} : {signature} return }}"

    assert op in reprinted(text)


@pytest.mark.parametrize("command", ["check", "fmt", "upgrade"])
def test_a_command_takes_the_flag_and_the_settings(command, changed, tmp_path, monkeypatch):
    (tmp_path / "ops").mkdir()
    changed("ops/raster.json")
    (tmp_path / "a.mlir").write_text(PIPELINE)
    assert main.run([command, "--load-dialect", str(tmp_path / "gone"), str(tmp_path)]) == 1
    (tmp_path / "irtext.toml").write_text('dialects = ["ops"]')

    assert main.run([command, str(tmp_path)]) == 0
    with pytest.raises(irtext.Error, match="`raster' not found"):  # they were the project's alone
        irtext.parse(PIPELINE)


@pytest.mark.parametrize("name", ["rotate", "raster.rotate"])
def test_check_warns_of_an_op_that_lacks_a_piece(name, tmp_path, capsys):
    text = PIPELINE.replace("    emit", f"    %4 = {name} %1 90 degrees : <i8>\n    emit")
    (tmp_path / "a.mlir").write_text(text)

    assert main.run(["check", "--load-dialect", str(SAMPLE), str(tmp_path)]) == 0
    assert "[unknown-op]" in "".join(capsys.readouterr())


def test_explain_takes_the_flag(capsys):
    assert main.run(["explain", "--load-dialect", str(SAMPLE), "raster.blur"]) == 0
    assert "kernel" in capsys.readouterr().out


def test_the_error_for_an_unknown_dialect_tells_of_importing():
    for text in (PIPELINE, '"raster.emit"() : () -> ()', "!image = !raster.image<i8>"):
        with pytest.raises(irtext.Error) as caught:
            irtext.parse(text)
        assert "irtext import-dialect" in caught.value.diagnostics[0].hint


def test_a_file_in_a_folder_is_not_parsed_until_it_is_needed(tmp_path):
    (tmp_path / "any_name.json").write_text(SAMPLE.read_text()[:-100])
    load_dialect(tmp_path)
    irtext.parse("module {}")

    with pytest.raises(irtext.Error, match="not valid JSON"):
        irtext.parse(PIPELINE)


def test_a_file_saved_on_windows_with_sorted_keys_is_the_same(with_functions, tmp_path):
    text = json.dumps(json.loads(SAMPLE.read_text()), indent=2, sort_keys=True)
    (tmp_path / "raster.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    load_dialect(tmp_path)

    assert reprinted(PIPELINE) == PIPELINE


def test_loading_a_file_again_keeps_its_values():
    load_dialect(SAMPLE)
    before = irtext.parse_type("!raster.image<i8>")
    load_dialect(str(SAMPLE))

    assert irtext.parse_type("!raster.image<i8>") is before


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 2}, "of version 2, and this irtext reads up to version 1"),
        ({"format": "other"}, "is not a dialect file"),
        ({"name": "arith"}, "which no other dialect can replace"),
        ({"ops": []}, "is damaged: in its head, [] is out of place"),
        ({"constraints": {}}, "is not among the constraints"),
        ({"ops": {"pipeline": {"traits": 3}}}, "in 'raster.pipeline', 3 is out of place"),
        ({"values": {"!image": {"parameters": [{"name": "x=print(1)", "kind": ["bool"]}],
                                "format": "$x"}}}, "is out of place"),
    ],
)  # fmt: skip
def test_a_bad_file_gets_a_clear_error(with_functions, fields, message, changed, tmp_path, capsys):
    (tmp_path / "a.mlir").write_text(PIPELINE)

    assert opt.run([f"--load-dialect={changed(**fields)}", str(tmp_path / "a.mlir")]) == 1
    out, err = capsys.readouterr()
    assert message in err
    assert not out


def test_a_second_file_extends_the_dialect(with_functions, changed):
    load_dialect(SAMPLE)
    load_dialect(changed(values={}, ops={"flush": {"format": "attr-dict"}}))

    assert "raster.flush" in reprinted(PIPELINE.replace("module {", "module { raster.flush"))


@pytest.mark.parametrize(("namespace", "keeps_bundled"), [("mlir::index", True), ("acme", False)])
def test_upstreams_file_fills_in_and_ones_own_replaces(namespace, keeps_bundled, changed):
    ops = {"flush": {"format": "attr-dict"}, "sizeof": {"format": "`own` attr-dict"}}
    load_dialect(changed(name="index", namespace=namespace, values={}, ops=ops))

    assert irtext.parse("index.flush")
    bundled, own = "%0 = index.sizeof", "index.sizeof own"
    assert irtext.parse(bundled if keeps_bundled else own)
    with pytest.raises(irtext.Error):
        irtext.parse(own if keeps_bundled else bundled)


def test_a_value_with_cpp_syntax_is_kept_as_written(changed):
    values = {"!mask": {"cpp_parser": True}, "#curve": {"cpp_parser": True}}
    load_dialect(changed(values=values, ops={}, open=["!"]))

    for text in ("!raster.mask<4 x 4>", "!raster.mask", "!raster<mask 1>", "!raster.unlisted<a>"):
        assert str(irtext.parse_type(text)) == text
    assert str(irtext.parse_attribute("#raster.curve<x**2> : f32")) == "#raster.curve<x**2> : f32"
    assert irtext.parse(
        "func.func @f(%m: !raster.mask<4, 4>) -> !raster.mask<4,4> {\n"
        "return %m : !raster.mask<4,4> }"
    )
    declared = "func.func private @f(!raster.mask<{}>)".format
    assert irtext.ir.equivalent(irtext.parse(declared("4,4")), irtext.parse(declared("4, 4")))


def test_cpp_may_attach_an_interface_that_ods_does_not_list():
    load_dialect(SAMPLE)
    image = irtext.parse_type("memref<4x!raster.image<i8>>").element_type

    assert implements(image, Interface("MemRefElementTypeInterface")) is None


def test_values_and_ops_pickle_into_a_process_that_has_loaded_nothing(with_functions):
    load_dialect(SAMPLE)
    module = irtext.parse(PIPELINE)
    image = irtext.parse_type("!raster.image<i8>")
    assert pickle.loads(pickle.dumps(image)) is image

    program = "import irtext, pickle, sys\n"
    program += "print(irtext.to_text(pickle.load(sys.stdin.buffer), generic=True), end='')"
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(module), capture_output=True
    )
    assert done.stdout.decode().splitlines() == irtext.to_text(module, generic=True).splitlines()


TURN = Directive(
    lambda reader: ir.IntegerAttr(reader.integer(), ir.i32),
    lambda printer, degrees: degrees.literal,
)


def test_a_supplied_directive_gives_the_op_its_custom_form():
    load_dialect(SAMPLE)
    supply("raster", Pieces(directives={"Turn": TURN}, functions=["pipeline"]))

    assert "%3 = rotate %1 90 : <f32, channels = 3>" in reprinted(PIPELINE)


def test_a_supplied_value_gets_its_parameters(changed):
    entry = {"cpp_parser": True, "parameters": [{"name": "sideLength"}]}
    load_dialect(changed(values={"!mask": entry}))
    side = Directive(lambda r: r.delimited("<>", r.integer)[0], lambda _, length: f"<{length}>")
    supply("raster", Pieces(values={"!mask": side}))

    mask = irtext.parse_type("!raster.mask< 0x10 >")
    assert (mask.side_length, str(mask)) == (16, "!raster.mask<16>")


def test_an_entry_point_supplies_pieces(tmp_path, monkeypatch):
    (tmp_path / "turning.py").write_text(
        "from irtext.dialects import Pieces\n"
        "pieces = Pieces(ops={'sample': {'result_names': 'p'}}, functions=['pipeline'])"
    )
    (package := tmp_path / "turning-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: turning\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[irtext.pieces]\nraster = turning:pieces\n")
    monkeypatch.syspath_prepend(tmp_path)
    load_dialect(SAMPLE)

    assert "%p = sample" in reprinted(PIPELINE)


def test_a_flag_that_is_false_means_what_its_absence_does(changed, with_functions):
    constraints = json.loads(SAMPLE.read_text())["constraints"]
    load_dialect(changed(constraints={k: v | {"native": False} for k, v in constraints.items()}))

    assert reprinted(PIPELINE) == PIPELINE


def test_two_parts_of_one_name_are_damage(with_functions, changed):
    entries = json.loads(SAMPLE.read_text())["ops"]
    entries["blur"]["operands"] *= 2
    load_dialect(changed(ops=entries))

    with pytest.raises(irtext.Error, match="two of the operands have the same name"):
        irtext.parse(PIPELINE)


def test_the_manual_names_every_field_and_word_of_the_format():
    page = (Path(__file__).parents[3] / "docs/importing.md").read_text(encoding="utf-8")
    fields = [name for shape in (*files._SHAPES.values(), files.ENUM) for name in shape]
    tables = (ops._TRAITS, relations._SAMENESS_TRAITS, predicates._QUALITIES)
    words = [*fields, *predicates.BUILTIN_CLASSES, *predicates._BUILTIN_PARTS]
    words += [word for table in tables for word in table]

    assert [word for word in words if f"`{word.rstrip('!')}`" not in page] == []
