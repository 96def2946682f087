import tracemalloc
from random import Random

import pytest

import irtext
from irtext.cli.opt import run

SIZE = 8_000_000
DIGITS = Random(0).randbytes(SIZE).hex().upper()
INLINE = 'module attributes {{a.w = dense<"0x{0}"> : tensor<{1}xi8>}} {{\n}}\n\n'
RESOURCE = (
    "module attributes {{a.w = dense_resource<w> : tensor<{1}xi8>}} {{\n}}\n\n"
    "{{-#\n  dialect_resources: {{\n    builtin: {{\n"
    '      w: "0x04000000{0}"\n    }}\n  }}\n#-}}\n\n'
)
each_form = pytest.mark.parametrize("form", [INLINE, RESOURCE], ids=["inline", "resource"])


@each_form
def test_the_command_needs_less_than_twice_the_files_size(form, tmp_path):
    source, output = tmp_path / "in.mlir", tmp_path / "out.mlir"
    source.write_text(form.format(DIGITS, SIZE))
    tracemalloc.start()
    try:
        assert run([str(source), "-o", str(output)]) == 0
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.8 * len(DIGITS)
    assert output.read_bytes() == source.read_bytes()


@each_form
def test_copied_digits_come_out_in_upper_case(form):
    digits = DIGITS[:200_000]
    module = irtext.parse(form.format(digits[:-99] + digits[-99:].lower(), 100_000))
    assert str(module) == form.format(digits, 100_000)


def test_data_that_has_changed_is_not_copied_from_the_text():
    module = irtext.parse(RESOURCE.format(DIGITS[:200_000], 100_000))
    module.attributes["a.w"].resource.data = b"\xab" * 100_000
    assert str(module) == RESOURCE.format("AB" * 100_000, 100_000)


@each_form
def test_a_wrong_digit_far_in_is_refused(form):
    with pytest.raises(irtext.Error, match="hex"):
        irtext.parse(form.format(DIGITS[:199_999] + "G", 100_000))


def test_a_character_may_straddle_two_reads_of_a_file(tmp_path):
    path = tmp_path / "in.mlir"
    path.write_bytes(f'module attributes {{a.text = "{"€" * 800_000}"}} {{}}'.encode())
    assert irtext.parse_file(path).attributes["a.text"].value == "€" * 800_000
