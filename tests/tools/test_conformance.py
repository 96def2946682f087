import sys
from types import SimpleNamespace

import pytest

import check_exports
import conformance
import irtext
from irtext.diagnostics import Source
from scoring import checks, in_process
from scoring.answers import Answer
from scoring.cache import Cache
from scoring.corpus import Case, find_cases
from scoring.jaxlib_reference import Jaxlib
from scoring.losses import data_loss
from scoring.mutant_checks import Result, Trial, judge, kind, summarise_trials
from scoring.mutations import CHANGES, Mutant, make_mutants
from scoring.outcomes import Outcome, summarise
from scoring.programs import has_jaxlib
from scoring.reference import OptProgram, run_batch
from scoring.releases import excuse_upstream_changes
from scoring.scope import Scope

KERNEL = """
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%a: tensor<4x8xf32, #csr>, %b: i32) -> i32 {
  %0 = "demo.op"(%a, %b) {size = 3} : (tensor<4x8xf32, #csr>, i32) -> i32
  return %0 : i32
}
"""
ACCEPTED, REFUSED, CRASHED = Answer("accepted", ""), Answer("refused", "", 1), Answer("crashed", "")


@pytest.fixture(scope="module")
def reference(reference_tool, tmp_path_factory):
    return OptProgram(reference_tool("mlir-opt-22"), Cache(tmp_path_factory.mktemp("cache") / "db"))


@pytest.fixture
def score(reference, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "input.mlir").write_text("module @a {}\n// -----\nbroken\n// -----\nmodule @b {}\n")
    return lambda *flags: conformance.main([str(tmp_path), "--min-identical=100", *flags])


@pytest.mark.parametrize(
    ("flags", "summary"),
    [
        ([], "2 of 2 identical"),
        (["--pass-through", "--jobs=2"], "2 of 2 passed through"),
        (["--refusals"], "1 of 1 refused on the same line"),
        (["--refusals", "--any-line"], "1 of 1 refused ("),
        (["--mutate=2"], "2 mutants"),
    ],
)
def test_each_check_scores_a_folder(score, capsys, flags, summary):
    assert score(*flags) == 0
    assert summary in capsys.readouterr().out


def test_a_difference_is_shown_with_its_place_and_fails_the_threshold(score, capsys, monkeypatch):
    wrong = Answer("accepted", "module @a {\n}\n\n")
    monkeypatch.setattr(checks, "run_irtext", lambda _: wrong)
    assert score() == 1
    shown = capsys.readouterr().out
    assert "input.mlir:4: generic form printed in custom form differs" in shown
    assert "reference: module @b {\n  irtext:    module @a {" in shown


def test_a_traceback_is_caught_and_fails_any_threshold(monkeypatch):
    monkeypatch.setattr(in_process, "read_module", lambda *_, **__: 1 / 0)
    assert in_process.run_irtext("").verdict == "crashed"
    assert not summarise([Outcome("f:1", "traceback")], "identical", show=0, minimum=0)


def test_a_batch_gives_each_text_its_own_answer(reference):
    elsewhere = 'func.return loc("other.py":1:1)'
    answers = reference.answers(["", "\n\nbroken", elsewhere, "module {}\nbroken\n", "module {}"])
    assert [(each.verdict, each.line) for each in answers] == [
        ("accepted", None),
        ("refused", 3),
        ("refused", None),
        ("refused", 2),
        ("accepted", None),
    ]


def test_a_crash_costs_only_the_text_that_causes_it():
    echo = "import sys; t = sys.stdin.read(); sys.exit(3) if 'fatal' in t else sys.stdout.write(t)"
    answers = run_batch([sys.executable, "-Sc", echo], ["a", "fatal", "b"])
    assert [each.verdict for each in answers] == ["accepted", "crashed", "accepted"]


def test_the_cache_keeps_answers_and_survives_damage(tmp_path):
    path, answers = tmp_path / "db", {b"key": Answer("refused", "stray \udcff", 2)}
    Cache(path).store(answers)
    assert Cache(path).load([b"key", b"other"]) == answers
    path.write_text("not a database" * 100)
    Cache(path).store(answers)
    assert Cache(path).load([b"key"]) == {}


@pytest.mark.parametrize(
    ("generic", "covered"),
    [
        ('"gpu.barrier"() : () -> ()', False),
        ('"a.b"() : () -> !gpu.async.token', False),
        ('"a.b"() {x = #gpu<dim x>} : () -> ()', False),
        ('"a.b"() {gpu.kernel, text = "#gpu.x"} : () -> ()', True),
        ('"c.d"() : () -> ()', False),
        ('"a.b"() {nvvm.kernel} : () -> ()\n  "nvvm.barrier0"() : () -> ()', True),
        ('"a.b"() : () -> ()\n  %0 = "nvvm.elect.sync"() : () -> i1', False),
    ],
)
def test_scope_goes_by_ops_types_and_attribute_values(generic, covered):
    assert (
        Scope(frozenset({"gpu"}), using=frozenset({"a", "gpu"})).covers_generic(generic) is covered
    )


@pytest.mark.parametrize(
    ("generic", "custom", "loss"),
    [
        ("#demo.x<(a) -> #map>", "", "an alias or distinct id inside an opaque body"),
        ("!demo<distinct[0]<1>>", "", "an alias or distinct id inside an opaque body"),
        ('#demo.x<"#map", #demo.y, #demo<z>>, #map', "", None),
        ("#known.x<#map>", "", None),
        ('"scf.yield"() {keep} : () -> ()\n})', "", "attributes on an elided terminator"),
        ('"scf.yield"() {keep} : () -> ()\n})', "scf.yield {keep}", None),
        ("dense<(true,false)> : tensor<complex<i1>>", "", "complex<i1> elements"),
    ],
)
def test_data_loss_is_recognised_by_rule(generic, custom, loss):
    assert data_loss(Case(Source(""), custom, generic, custom), {"known"}) == loss


def test_mutants_are_seeded_distinct_and_of_every_kind(reference):
    cases = find_cases([Source(KERNEL)], reference, Scope())
    mutants = make_mutants(cases, 150, seed=1)
    assert mutants == make_mutants(cases, 150, seed=1) != make_mutants(cases, 150, seed=2)
    assert len({each.text for each in mutants} - {cases[0].custom, cases[0].generic}) == 150
    assert len({each.change for each in mutants}) == len(CHANGES)


@pytest.mark.parametrize(
    ("text", "theirs", "ours", "result"),
    [
        ("", ACCEPTED, REFUSED, Result.FALSE_REFUSAL),
        ("", REFUSED, ACCEPTED, Result.FALSE_ACCEPT),
        ("", REFUSED, REFUSED._replace(line=2), Result.OTHER_LINE),
        ("", CRASHED, ACCEPTED, Result.REFERENCE_CRASH),
        ("", CRASHED, CRASHED, Result.TRACEBACK),
        ("gpu.barrier", ACCEPTED, REFUSED, Result.OUT_OF_SCOPE),
    ],
)
def test_verdicts_are_compared(text, theirs, ours, result):
    assert judge(Mutant("", "", "", text), theirs, ours, Scope(frozenset({"gpu"}))) is result


def false_accept(message):
    theirs = Answer("refused", message, 1)
    return Trial(Mutant("", "", "", "%0 = a.b %1"), theirs, ACCEPTED, Result.FALSE_ACCEPT)


def test_a_kind_ignores_types_and_numbers():
    assert kind(false_accept("'a.b' op operand #0 is 'f32'")) == "a.b: operand #_ is _"
    assert kind(false_accept("operand #12 is tensor<4xi8>")) == "a.b: operand #_ is _"


def test_false_accepts_are_a_share_of_what_mlir_opt_refuses():
    wrong = false_accept("")
    trials = [wrong, *(wrong._replace(result=r) for r in (Result.BOTH_REFUSE, Result.BOTH_ACCEPT))]
    assert summarise_trials(trials, max_refusals=0, max_accepts=50)
    assert not summarise_trials(trials, max_refusals=0, max_accepts=49)


@pytest.mark.parametrize(
    ("flags", "foreign"),
    [
        ([], {"acc", "omp"}),
        (["--also=omp"], {"acc"}),
        (["--using=acc"], {"omp"}),
        (["--dialects=omp"], {"acc", "func", "sdy"}),
        (["--all-dialects"], set()),
    ],
)
def test_the_scope_may_name_dialects_that_irtext_lacks(flags, foreign):
    reference = SimpleNamespace(dialects=frozenset({"acc", "builtin", "func", "omp", "sdy"}))
    options = conformance.parse_arguments(["folder", *flags])
    assert conformance.choose_scope(reference, options).foreign == foreign


def answering(text):
    return SimpleNamespace(answers=lambda texts, **_: [Answer("accepted", text) for _ in texts])


MASKED = 'module {\n  "torch_unknown.op"() : () -> ()\n}\n\n'


@pytest.mark.parametrize(
    ("newer", "older", "verdict"),
    [("changed", MASKED, "apart"), (MASKED, MASKED, "failed"), ("changed", "not ours", "failed")],
)
def test_a_failure_is_apart_only_if_the_references_differ_and_we_follow_22(newer, older, verdict):
    case = Case(Source(""), "", '"torch.op"() : () -> ()', "")
    (outcome,) = excuse_upstream_changes(
        [case], [Outcome("f:1", "failed")], answering(newer), answering(older)
    )
    assert outcome.kind == verdict


def test_a_failure_is_lost_if_a_fresh_process_gets_it_right(reference):
    (good,) = find_cases([Source("module {}")], reference, Scope())
    failures = [Outcome("good", "failed"), Outcome("bad", "failed")]
    lost = checks.find_lost([good, good._replace(custom="other")], failures, frozenset(), jobs=1)
    assert lost == failures[:1]


def test_jaxlib_answers_as_mlir_opt_does(reference, tmp_path):
    if not has_jaxlib():
        pytest.skip("jaxlib is not installed")
    texts = ["func.func private @f(i32)", "\n\nbroken"]
    jaxlib = Jaxlib(Cache(tmp_path / "db"))
    for generic in (False, True):
        assert jaxlib.answers(texts, generic=generic) == reference.answers(texts, generic=generic)


def test_an_export_must_print_alike_and_be_read_back_with_csr(reference):
    text = "module {\n  func.func @main(%arg0: tensor<4x?xf32>) {\n    return\n  }\n}\n"
    assert check_exports.find_fault(text, False, reference) is None
    assert "prints differently" in check_exports.find_fault(" " + text, False, reference)
    assert "no CSR" in check_exports.find_fault(text, False, answering(text))
    with pytest.raises(irtext.Error, match="no dense matrix"):
        check_exports.find_fault(text.replace("4x?", "4"), False, reference)
