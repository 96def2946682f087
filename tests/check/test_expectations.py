import pytest

from irtext.check.expectations import Expectations
from irtext.diagnostics import Diagnostic, Error, Source


def complaints(text, *, note=False, only_expected=False):
    """What is left to say after the error "bad value 42" on the line with `HERE`."""
    source = Source(text)
    error = Error([Diagnostic("bad value 42", source, text.index("HERE"))])
    if note:
        error = error.with_note("see this", source, 0)
    expectations = Expectations(source, only_expected=only_expected)
    return [
        each.message for each in expectations.surprises(error.diagnostics) + expectations.unmet()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "HERE // expected-error {{value}}",
        "HERE // expected-error{{}} \r\n",
        "// expected-error@+2 {{bad}}\n\nHERE",
        "HERE\n// expected-error @-1 {{bad}}",
        "HERE\n// expected-error @above {{bad}}",
        "// expected-error @below {{bad}}\nHERE",
        "HERE // expected-error-re {{bad {{.*}} {{[[:digit:]]+}}}}",
        "HERE // expected-error-re {{bad{{[^[:cntrl:][:graph:]][[:graph:]]+ 42}}}}",
    ],
)
def test_an_expected_error_is_no_complaint(text):
    assert complaints(text) == []


def test_below_and_above_skip_other_expectations():
    assert not complaints(
        "x\n// expected-error @below {{bad}}\n// expected-note @above {{see}}\nHERE", note=True
    )


def test_an_error_on_another_line_is_both_unexpected_and_missing():
    assert complaints("// expected-error {{bad}}\nHERE") == [
        "unexpected error: bad value 42",
        'expected error "bad" was not produced',
    ]


def test_text_outside_inner_braces_is_literal():
    assert complaints("HERE // expected-error-re {{b.d {{value}}}}")


def test_notes_count():
    assert complaints("HERE // expected-error {{bad}}", note=True) == ["unexpected note: see this"]


def test_the_wrong_severity_is_named():
    found = complaints("HERE // expected-warning {{bad}}")
    assert found[0] == "'error' diagnostic emitted when expecting a 'warning'"


def test_only_expected_ignores_surprises_but_not_absences():
    found = complaints("HERE // expected-error {{other}}", only_expected=True)
    assert found == ['expected error "other" was not produced']


def test_unknown_stands_for_no_position():
    expectations = Expectations(Source("// expected-error @unknown {{lost}}"))
    assert expectations.surprises([Diagnostic("lost")]) + expectations.unmet() == []


@pytest.mark.parametrize(("text", "message"), [("{{(}}", "invalid regex"), ("{{a", "no end")])
def test_a_broken_regex_is_an_error(text, message):
    with pytest.raises(Error, match=message):
        Expectations(Source("// expected-error-re {{" + text + "}}"))
