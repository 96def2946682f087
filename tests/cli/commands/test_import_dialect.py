import json
import os
import subprocess
from pathlib import Path

import pytest

import irtext
from irtext.cli.main import run
from irtext.dialects import load_dialect

pytestmark = pytest.mark.usefixtures("no_loaded_dialects")

EXAMPLE = Path(__file__).parents[3] / "examples" / "raster_dialect"

BASE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
"""


@pytest.fixture
def tablegen(reference_tool):
    program = reference_tool("llvm-tblgen-22")
    if not (Path(program).resolve().parents[1] / "include/mlir/IR/OpBase.td").exists():
        pytest.skip("MLIR's .td files are not installed")
    return program


def imported(*arguments, into):
    return run(["import-dialect", *map(str, arguments), "-o", str(into)])


def test_the_example_is_what_its_ods_gives(tablegen, tmp_path, capsys):
    assert imported(EXAMPLE / "Raster.td", into=tmp_path) == 0

    assert (tmp_path / "raster.json").read_text() == (EXAMPLE / "raster.json").read_text()
    _, counts, *rest = capsys.readouterr().out.splitlines()
    assert counts.split() == ["raster", "5", "4", "1", "1", "3", "0"]
    assert "  raster.rotate needs the directive custom<Turn>" in rest


def test_a_dump_needs_no_llvm(tablegen, tmp_path, monkeypatch, capsys):
    include = Path(tablegen).resolve().parents[1] / "include"
    dump = tmp_path / "raster.json"
    command = [tablegen, "--dump-json", f"-I{include}", EXAMPLE / "Raster.td", "-o", dump]
    subprocess.run(command, check=True)
    monkeypatch.setenv("PATH", os.devnull)

    assert imported(dump, into=tmp_path / "out") == 0
    assert (tmp_path / "out/raster.json").read_text() == (EXAMPLE / "raster.json").read_text()
    assert imported(dump, into=tmp_path) == 1
    assert "is a dump, which would be lost" in capsys.readouterr().err
    assert imported(EXAMPLE / "Raster.td", into=tmp_path) == 1
    assert "llvm-tblgen is not on the PATH" in capsys.readouterr().err


def test_a_folder_joins_its_files_and_names_the_one_that_fails(tablegen, tmp_path, capsys):
    files = {
        "Base": BASE,
        "Types": """include "Base.td"
            def Toy_Token : TypeDef<Toy, "Token"> { let mnemonic = "token"; }""",
        "Ops": """include "Base.td"
            include "Fragment.td" """,
        "Fragment": """
            def Token : Type<CPred<"isa<TokenType>($_self)">>,
                        BuildableType<"$_builder.getType<TokenType>()">;
            def Toy_StartOp : Op<Toy, "start"> {
              let arguments = (ins Type<CPred<"isFancy($_self)">>:$input);
              let results = (outs Token);
              let assemblyFormat = "$input attr-dict `:` type($input)";
            }""",
        "Broken": "def Toy_StopOp : Op<Nothing>;",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.td").write_text(text)

    assert imported(tmp_path, into=tmp_path / "out") == 1
    errors = capsys.readouterr().err
    assert "Broken.td:1:" in errors
    assert "Fragment.td" not in errors
    load_dialect(tmp_path / "out")
    module = irtext.parse("%0 = arith.constant 1 : i8\n%1 = toy.start %0 : i8")
    assert str(module.body.operations[1].result.type) == "!toy.token"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "is not what llvm-tblgen --dump-json writes"),
        (json.dumps({"!instanceof": {}}), "there is no dialect to import"),
        (json.dumps({"!instanceof": {"Op": ["Gone"]}}), "are not those of ODS"),
    ],
)
def test_a_bad_dump_gets_a_clear_error_and_nothing_is_written(content, message, tmp_path, capsys):
    (tmp_path / "dump.json").write_text(content)

    assert imported(tmp_path / "dump.json", into=tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_another_file_of_the_dialects_name_is_kept(tablegen, tmp_path, capsys):
    (tmp_path / "raster.json").write_text('{"pixels": []}')

    assert imported(EXAMPLE / "Raster.td", into=tmp_path) == 1
    assert "is some other file, which would be lost" in capsys.readouterr().err
    assert (tmp_path / "raster.json").read_text() == '{"pixels": []}'
    (tmp_path / "raster.json").write_text((EXAMPLE / "raster.json").read_text()[:200])
    assert imported(EXAMPLE / "Raster.td", into=tmp_path) == 0


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('include "Toy/Base.td"', "give -I the folder that this path starts in"),
        ('include "mlir/IR/Later.td"', "MLIR's ODS"),
        ('def Toy_StopOp : Toy_Op<"stop">;', "a part of another"),
    ],
)
def test_a_file_that_cannot_stand_alone_gets_advice(text, advice, tablegen, tmp_path, capsys):
    (tmp_path / "Ops.td").write_text(text)

    assert imported(tmp_path / "Ops.td", into=tmp_path) == 1
    assert advice in capsys.readouterr().err


def test_rewrites_are_passed_over_whatever_they_include(tablegen, tmp_path):
    (tmp_path / "Ops.td").write_text(BASE + 'def Toy_StopOp : Op<Toy, "stop">;')
    (tmp_path / "Folds.td").write_text('include "Ops.td"\ninclude "Made.td"\ndef : Pat<(A), (B)>;')

    assert imported(tmp_path, into=tmp_path / "out") == 0


def test_a_program_that_dumps_nothing_is_blamed_and_not_the_file(tmp_path, capsys):
    assert imported(EXAMPLE / "Raster.td", "--tblgen", "true", into=tmp_path) == 1
    assert "wrote no dump" in capsys.readouterr().err


def test_the_fields_of_llvm_14_are_understood(tablegen, tmp_path, capsys):
    (tmp_path / "Old.td").write_text("""
        class Dialect;
        def Toy : Dialect { string name = "toy"; string cppNamespace = "toy"; }
        class Interface { string cppClassName = "Halting"; }
        def Halting : Interface;
        def ins;
        class Op {
          dag arguments = (ins); dag results = (ins); dag regions = (ins); dag successors = (ins);
        }
        def Toy_StopOp : Op {
          string opName = "stop";
          list<Interface> traits = [Halting];
          string parser = "return parseStop(parser, result);";
          string verifier = "return verify(*this);";
          Dialect opDialect = Toy;
        }""")

    assert imported(tmp_path / "Old.td", into=tmp_path) == 0
    assert json.loads((tmp_path / "toy.json").read_text())["ops"] == {
        "stop": {"interfaces": ["Halting"], "cpp_parser": True, "cpp_verifier": True}
    }


def test_a_type_that_is_built_with_its_defaults_is_the_last_resort(tablegen, tmp_path):
    (tmp_path / "Ops.td").write_text(f"""{BASE}
        def Toy_Wire : TypeDef<Toy, "Wire"> {{
          let mnemonic = "wire";
          let parameters = (ins DefaultValuedParameter<"bool", "true">:$isLive);
          let assemblyFormat = "(`<` $isLive^ `>`)?";
          let builderCall = "$_builder.getType<toy::WireType>(true)";
        }}
        def Toy_LayOp : Op<Toy, "lay"> {{
          let results = (outs Toy_Wire);
          let assemblyFormat = "attr-dict";
        }}
        def Toy_BendOp : Op<Toy, "bend", [AllTypesMatch<["wire", "bent"]>]> {{
          let arguments = (ins Toy_Wire:$wire);
          let results = (outs Toy_Wire:$bent);
          let assemblyFormat = "$wire attr-dict `:` qualified(type($wire))";
        }}""")

    assert imported(tmp_path / "Ops.td", into=tmp_path / "out") == 0
    load_dialect(tmp_path / "out")
    assert str(irtext.parse("toy.lay").body.operations[0].result.type) == "!toy.wire"
    dead = '%0 = "toy.lay"() : () -> !toy.wire<false>\n  %1 = toy.bend %0 : !toy.wire<false>'
    assert dead in irtext.to_text(irtext.parse(dead))


def test_a_second_import_drops_nothing_unless_told_to(tablegen, tmp_path, capsys):
    start, stop, out = tmp_path / "Start.td", tmp_path / "Stop.td", tmp_path / "out"
    start.write_text(BASE + 'def Toy_StartOp : Op<Toy, "start">;')
    stop.write_text(BASE + 'def Toy_StopOp : Op<Toy, "stop">;')

    def outcome(*arguments):
        return imported(*arguments, into=out), [*json.loads((out / "toy.json").read_text())["ops"]]

    assert outcome(start) == (0, ["start"])
    assert outcome(stop) == (1, ["start"])
    assert "would be lost: toy.start" in capsys.readouterr().err
    assert outcome(start, stop) == (0, ["start", "stop"])
    assert outcome(stop, "--replace") == (0, ["stop"])
    stop.write_text(stop.read_text().replace("::toy", "::other"))
    assert outcome(stop) == (1, ["stop"])


def load(ods, tmp_path, base=BASE):
    (tmp_path / "Toy.td").write_text(base + ods)
    assert imported(tmp_path / "Toy.td", into=tmp_path / "out") == 0
    load_dialect(str(tmp_path / "out"))


def test_defaults_are_worked_out_as_in_cpp_or_reported(tablegen, tmp_path, capsys):
    ods = """
        def Toy_Bus : TypeDef<Toy, "Bus"> {
          let mnemonic = "bus";
          let parameters = (ins DefaultValuedParameter<"unsigned", "4 * 8">:$bits,
                                DefaultValuedParameter<"int", "lanes()">:$lanes);
          let assemblyFormat = "`<` struct(params) `>`";
        }
        def Toy_NormOp : Op<Toy, "norm"> {
          let arguments = (ins DefaultValuedAttr<F64Attr, "0.3f">:$rate,
                               DefaultValuedAttr<F32Attr, "1e-5">:$eps,
                               DefaultValuedAttr<I32Attr, "kAxis">:$axis, UnitAttr:$fast);
          let assemblyFormat = "attr-dict";
        }
    """
    load(ods, tmp_path)

    report = capsys.readouterr().out
    assert "'axis' of toy.norm has the default kAxis" in report
    assert "'lanes' of !toy.bus has the default lanes()" in report
    assert report.count("has the default") == 2
    assert irtext.parse_type("!toy.bus<bits = 32>") is irtext.parse_type("!toy.bus<>")
    module = irtext.parse("toy.norm {rate = 0.3, eps = 1.0e-5 : f32}")
    assert str(module.body.operations[0]) == "toy.norm {rate = 3.000000e-01 : f64}"


def test_arith_takes_the_types_that_say_they_are_floats_or_containers(tablegen, tmp_path):
    ods = """
        include "mlir/IR/BuiltinTypes.td"
        class Holder<string word, list<Trait> traits> : TypeDef<Toy, word, traits> {
          let mnemonic = word;
          let parameters = (ins "::mlir::Type":$elementType);
          let assemblyFormat = "`<` $elementType `>`";
        }
        def Tile : Holder<"tile", [ShapedTypeInterface, ValueSemantics]>;
        def Buffer : Holder<"buffer", [ShapedTypeInterface]>;
        def Real : TypeDef<Toy, "Real", [FloatTypeInterface]> { let mnemonic = "real"; }
    """
    load(ods, tmp_path)

    def compared(type_):
        text = f"func.func @f(%x: {type_}) {{ arith.cmpf oeq, %x, %x : {type_} return }}"
        return str(irtext.parse(text).body.operations[0].body.operations[0].result.type)

    assert compared("!toy.real") == "i1"
    assert compared("!toy.tile<f16>") == "!toy.tile<i1>"
    for wrong in ("!toy.tile<i8>", "!toy.buffer<f16>"):
        with pytest.raises(irtext.Error, match="must be floating-point-like"):
            compared(wrong)


def test_a_dialect_without_properties_prints_none(tablegen, tmp_path):
    ods = 'def Toy_WaitOp : Op<Toy, "wait"> { let arguments = (ins I64Attr:$ticks); }'
    load(ods, tmp_path, BASE.replace("; }", "; let usePropertiesForAttributes = 0; }"))

    text = '"toy.wait"() {ticks = 2 : i64} : () -> ()'
    assert str(irtext.parse(text).body.operations[0]) == text


def test_a_builtin_type_does_not_pass_for_one_that_cpp_would_read(tablegen, tmp_path):
    ods = """
        def Bit : TypeDef<Toy, "Bit", [], "::toy::Signal"> { let mnemonic = "i1"; }
        def AnySignal : Type<CPred<"isa<Signal>($_self)">, "signal", "toy::Signal">;
        def Toy_ReadOp : Op<Toy, "read"> {
          let results = (outs AnySignal:$value);
          let assemblyFormat = "attr-dict `:` type($value)";
        }
    """
    load(ods, tmp_path)

    irtext.parse("toy.read : !toy.i1")
    with pytest.raises(irtext.Error, match="must be signal, written in full as !toy"):
        irtext.parse("toy.read : i1")


def test_check_looks_into_a_function_whose_parser_is_cpp(tablegen, tmp_path):
    ods = """
        include "mlir/Interfaces/FunctionInterfaces.td"
        def Toy_MainOp : Op<Toy, "main", [FunctionOpInterface, NoTerminator]> {
          let arguments = (ins TypeAttrOf<FunctionType>:$function_type);
          let regions = (region AnyRegion:$body);
          let hasCustomAssemblyFormat = 1;
        }
    """
    load(ods, tmp_path)
    for body, status in ("arith.constant true", 0), ("arith.negf %none : f32", 1):
        (tmp_path / "main.mlir").write_text(f"toy.main {{\n  %x = {body}\n}}\n")
        assert run(["check", str(tmp_path / "main.mlir")]) == status
