import json

from irtext.cli.main import run


def test_braces_are_doubled_and_each_rule_is_described(tmp_path, capsys):
    (file := tmp_path / "a.mlir").write_text("npu.op\n// -----\nmodule {")
    run(["check", "--format", "sarif", str(file)])
    (log,) = json.loads(capsys.readouterr().out)["runs"]
    assert log["results"][1]["message"]["text"].startswith("expected '}}'")
    unknown, invalid = log["tool"]["driver"]["rules"]
    assert "custom syntax is unknown" in unknown["shortDescription"]["text"]
    assert "// irtext: ignore[unknown-op]" in unknown["help"]["text"]
    assert "is an error" in invalid["fullDescription"]["text"]
