"""Ops in generic form may stand around and among those in custom form."""

import irtext
from lit_ops import chunks
from scoring.mixing import print_mixed


def read(text):
    """Under the flag, a framework's ops are not read as such if all are in generic form."""
    try:
        return irtext.parse(text)
    except irtext.Error:
        return irtext.parse(text, allow_unregistered=True)


def test_a_random_mix_of_the_forms_reads_back_the_same():
    for seed, (source, _) in enumerate(chunks()):
        module = read(source.text)
        assert str(read(print_mixed(module, seed))) == str(module), source.name


def test_ops_keep_their_prefix_within_a_generic_op():
    module = irtext.parse("func.func @f() { return }")
    texts = [print_mixed(module, seed) for seed in range(16)]
    within_generic = [text for text in texts if '"func.func"' in text and '"func.ret' not in text]

    assert within_generic
    assert all("  func.return\n" in text for text in within_generic)
