import pytest

from irtext.diagnostics import Source
from irtext.syntax import tokens
from irtext.syntax.cursor import Cursor
from irtext.syntax.tokens import TokenIndex, comments_in, read_entries, tokens_of, without_comments


def test_a_text_has_one_index():
    source = Source("()")
    assert tokens_of(source) is tokens_of(source) is not tokens_of(Source("()"))


def test_tokens_are_whole_and_comments_are_none():
    expected = ["%r#1", "@a", "::", '@"b c"', "<=", "1.5e-3", "->", "#x.y", ">", "=", '"open )']
    text = " // (\n" + "  // c\n".join(expected) + "\nrest"
    assert [found[1] for found in TokenIndex(text).between(0, text.index("rest"))] == expected


@pytest.mark.parametrize(
    "marked",
    [
        "|{set = affine_set<(i) : (i <= 5, i >= 0)>}| }",
        "|<(i) : (i < = 5, i > = 0)>| >",
        "|<(i32) -> i1, a => b>| >",
        "memref|<4xf32>|= dense<0.0>",
        '|(")", "\\")", "//")| )',
        "|[ // ]\n]| ]",
        "|{a = #web.url<http://host>}| }",
        "#web.url|<http://host>| >",
        "!my-web|<http://host>| >",
        "|{a = #cmp.op<=>, b = #cmp.op<!=>}| }",
        "|(#a.b<c> // )\n)| )",
        "|{ ) ( }| )",
        "|{ ( ] ) }| }",
    ],
)
def test_a_bracket_is_closed_where_mlir_closes_it(marked):
    before, brackets, after = marked.split("|")
    index = TokenIndex(before + brackets + after)
    assert index.end_of_brackets(len(before)) == len(before + brackets)


@pytest.mark.parametrize("text", ["(", "(a // )", '(")', "< 5) >", "[ ) ]", "{ { }"])
def test_a_bracket_that_nothing_closes_has_no_end(text):
    assert TokenIndex(text).end_of_brackets(0) is None


@pytest.mark.parametrize("closers", ["", "]", ")" * 500])
@pytest.mark.parametrize("order", [range(500), range(499, -1, -1)])
def test_asking_about_every_bracket_reads_each_a_few_times(monkeypatch, closers, order):
    searches, compiled = [], tokens.compiled

    class Pattern:
        def __init__(self, pattern):
            self._pattern = compiled(pattern)
            self.match = self._pattern.match

        def search(self, *arguments):
            searches.append(arguments[1])
            return self._pattern.search(*arguments)

    monkeypatch.setattr(tokens, "compiled", Pattern)
    index = TokenIndex("(" * 500 + closers)
    ends = {start: index.end_of_brackets(start) for start in order}
    assert ends == {start: 1000 - start if ")" in closers else None for start in order}
    assert 499 <= len(searches) <= 1500


def test_brackets_may_nest_deeper_than_the_stack():
    assert TokenIndex("[" * 50_000 + "]" * 50_000).end_of_brackets(0) == 100_000


def test_slashes_in_a_string_or_before_the_end_of_a_body_start_no_comment():
    text = '"a//b" #web.url<http://host> // one\r\n#a.b<{ // two\n}> // "three"'
    assert comments_in(text) == ["// one", "// two", '// "three"']
    assert without_comments(text) == '"a//b" #web.url<http://host> \r\n#a.b<{ \n}> '


def test_code_is_what_no_comment_or_string_holds():
    line = 'c "s" c #u<//c> c // s\n'
    index = TokenIndex(text := line * 200)
    places = [at for at, letter in enumerate(text) if letter in "cs"]
    assert [at for at in places if index.is_code(at)] == [at for at in places if text[at] == "c"]


def test_names_are_found_in_code_only():
    text = '%r#1 @a::@"b" "@no" #u<http://h> #map !d.t<!t> dense_resource<w> // #no'
    names = [(found.lastgroup, found[found.lastgroup]) for found in TokenIndex(text).names()]
    assert names == [
        ("symbol", "@a"),
        ("symbol", '@"b"'),
        ("alias", "#map"),
        ("alias", "!t"),
        ("key", "w"),
    ]


def test_an_entry_ends_at_a_comma_outside_its_brackets():
    text = '{a = set<(i <= 5, j)>, "b", // c, d\n e = #cmp<=, f>, g = "h, i"} rest'
    cursor = Cursor(Source(text))
    entries = {each.key: text[each.value_start : each.end] for each in read_entries(cursor)}
    assert entries == {"a": "set<(i <= 5, j)>", "b": "", "e": "#cmp<=, f>", "g": '"h, i"'}
    assert cursor.at("rest")
