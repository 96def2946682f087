import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import irtext
from irtext import dialects

EXAMPLE = Path(__file__).parents[2] / "examples" / "signal_dialect"


@pytest.fixture
def opt_with_plugin(tmp_path):
    """Runs irtext-opt with the metadata that installing the example would leave."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    ((group, entries),) = project["entry-points"].items()
    entries = {**entries, "broken": "no_such_module:dialect"}
    info = tmp_path / "irtext_signal-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: irtext-signal\nVersion: 1.0\n")
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), str(EXAMPLE)])}

    def run(text, *flags):
        command = [sys.executable, "-m", "irtext.cli.opt", *flags]
        return subprocess.run(command, input=text, capture_output=True, text=True, env=environment)

    return run


def test_an_entry_point_adds_custom_syntax(opt_with_plugin):
    printed = opt_with_plugin((EXAMPLE / "denoise.mlir").read_text()).stdout
    assert "%smooth = signal.smooth %arg0 over 9 with <hann> : tensor<256xf32>" in printed
    assert "%smooth_0 = signal.smooth %smooth over 3 : tensor<256xf32>" in printed
    generic = opt_with_plugin(printed, "--mlir-print-op-generic").stdout
    assert "<{taps = 3 : i64, window = #signal.window<box>}>" in generic
    assert opt_with_plugin(generic).stdout == printed


def test_a_plugin_has_types_attributes_directives_and_interfaces(opt_with_plugin):
    text = (EXAMPLE / "telephone.mlir").read_text()
    printed = opt_with_plugin(text).stdout
    assert "#band = #signal.band<300 to 3400>" in printed
    assert "%arg0, #band fade<both> : !signal.stream<sample = f32, rate = 48000>" in printed
    assert "by 1:6 : <sample = f32, rate = 48000> -> <sample = f32, rate = 8000>" in printed
    assert (
        opt_with_plugin(opt_with_plugin(text, "--mlir-print-op-generic").stdout).stdout == printed
    )
    assert "above 24000 Hz" in opt_with_plugin(text.replace("3400", "30000")).stderr


def test_a_plugins_rule_is_enforced(opt_with_plugin):
    text = (EXAMPLE / "denoise.mlir").read_text().replace("over 9", "over 300")
    assert "2:13: error: 'signal.smooth' op has 300 taps" in opt_with_plugin(text).stderr


def test_a_plugin_that_fails_to_load_is_named(opt_with_plugin):
    assert "1:1: error: cannot load dialect 'broken'" in opt_with_plugin("broken.op").stderr


def test_a_partial_dialect_lets_the_rest_pass_through():
    dialect = dialects.Dialect("halfway", partial=True)
    dialect.op("known", format="attr-dict")
    dialects.register(dialect)
    text = 'halfway.known\n"halfway.other"() {a = #halfway.thing<1>} : () -> ()'
    printed = str(irtext.parse(text, allow_unregistered=True))
    assert [line.strip() for line in printed.splitlines()[1:3]] == text.splitlines()


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(irtext.Error, match="already registered"):
        dialects.register(dialects.Dialect("func"))
