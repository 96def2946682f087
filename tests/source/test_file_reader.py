import pytest

import irtext
from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.format import format_file
from irtext.settings import Settings
from irtext.source import Document, file_reader
from irtext.upgrade import upgrade

LATER = "%a = arith.constant 1 : i8\n%b = arith.addi %a, %a saturating : i8\n"
SPLIT = "// -----\n"


def findings(text):
    found, _ = check_file(Source(text), Settings().severity_of)
    return [each.lint or "error" for each in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LATER, ["error"]),
        (LATER + "npu.sync", ["later-syntax", "unknown-op"]),
        (LATER + SPLIT + "npu.sync", ["later-syntax", "unknown-op"]),
        ("npu.sync\n" + SPLIT + LATER, ["unknown-op", "later-syntax"]),
        (LATER + "artih.addf", ["error", "unknown-op"]),
        (LATER + '"npu.sync"() : () -> ()', ["error"]),
        (LATER + "// npu.sync", ["error"]),
        ("%m = memref.alloc() alignment = 8 : memref<f32>", ["later-syntax"]),
        (LATER + "%m = memref.alloc() alignment = 8 : memref<f32>", ["error", "later-syntax"]),
        (LATER + "!m = memref<f32, #gpu.address_space<constant>>", ["error", "later-syntax"]),
        (
            "%v = ub.poison : vector<2xindex>\n"
            "%r:2 = affine.delinearize_index %v into (2, 2) : vector<2xindex>, vector<2xindex>",
            ["later-syntax"],
        ),
        ("npu.make : !gpu.novel<1>", ["unknown-op", "later-syntax"]),
        ("npu.sync\n%b = arith.negf %none rounded : f32", ["unknown-op", "later-syntax", "error"]),
    ],
)
def test_what_llvm_22_refuses_is_an_error_unless_there_is_reason_to_think_it_later(text, expected):
    assert findings(text) == expected


def test_the_settings_may_say_that_the_project_follows_a_later_release():
    with Settings(later_syntax=True).context().in_force():
        (warning,), _ = check_file(Source(LATER), Settings().severity_of)
    assert warning.lint == "later-syntax"
    assert warning.diagnostic.message.endswith("LLVM 22 refuses it: expected ':'")


def test_a_test_may_expect_the_error_that_passes_for_later_syntax():
    assert findings("npu.sync\n// expected-error @+1 {{unknown}}\narith.novel") == []


def test_fmt_and_document_follow_the_same_rule():
    foreign = LATER + SPLIT + "npu.sync\n"
    assert format_file(Source(foreign)) == foreign
    Document(foreign).verify(allow_unknown=True)
    with pytest.raises(irtext.Error, match="expected ':'"):
        format_file(Source(LATER))
    with pytest.raises(irtext.Error, match="expected ':'"):
        Document(LATER).verify(allow_unknown=True)
    with pytest.raises(irtext.Error, match="expected ':'"):
        Document(foreign).verify()


def test_upgrade_tries_its_rules_before_it_takes_anything_for_later():
    def severities(text, release=None):
        return [each.severity for each in upgrade(Source(text), release).remarks]

    old = "npu.sync\n%a = arith.constant 1.0 : f32\n%b = arith.maxf %a, %a : f32\n"
    assert "arith.maximumf" in upgrade(Source(old)).text
    assert severities("npu.sync\n" + LATER) == ["warning"]
    assert severities("npu.sync\n" + LATER, 16) == severities(LATER) == ["error"]
    assert severities(old + "arith.novel")[-1] == "error"


def test_each_chunk_of_a_valid_file_is_read_once(monkeypatch):
    read, texts = file_reader.read_record, []
    monkeypatch.setattr(
        file_reader, "read_record", lambda it, **how: texts.append(it.text) or read(it, **how)
    )
    findings(SPLIT.join([LATER, "module {}\n", "npu.sync\n", LATER]))
    assert len(texts) == 3, "the module is only skimmed"


def test_unknown_ops_are_reported_once_for_each_dialect_in_a_file():
    text = SPLIT.join(["npu.a // irtext: ignore\nnpu.b\ndsp.a\n", "npu.c\nnpu.c\n"])
    found, _ = check_file(Source(text), Settings().severity_of)
    assert [each.diagnostic.message for each in found] == [
        "the custom syntax of 'npu.b' is unknown (3 such ops of 'npu' in this file)",
        "the custom syntax of 'dsp.a' is unknown",
    ]
