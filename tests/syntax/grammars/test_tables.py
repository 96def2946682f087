import pytest

from irtext.syntax.grammars.tables import GRAMMAR_FOLDER, cache_folder, load_tables, ship_tables


def load():
    tables = load_tables(f"{GRAMMAR_FOLDER}/locations.lark", ("loc",))
    return len(tables["states"]), tables["patterns"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[::-1]]
)
def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    expected = load()
    (cached,) = (tmp_path / "irtext").iterdir()
    damaged = damage(cached.read_bytes())
    cached.write_bytes(damaged)
    assert load() == expected
    assert cached.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    expected = load()
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert load() == expected


def test_shipped_tables_serve_in_any_folder_until_the_grammar_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "built").mkdir()
    (tmp_path / "built/g.lark").write_text("start: WORD\nWORD: /a+/")
    ship_tables(str(tmp_path / "built/g.lark"), ("start",))
    grammar = (tmp_path / "built").rename(tmp_path / "installed") / "g.lark"
    assert load_tables(str(grammar), ("start",))["patterns"] == {"WORD": "a+"}
    assert not (tmp_path / "cache").exists()
    grammar.write_text("start: WORD\nWORD: /b+/")
    assert load_tables(str(grammar), ("start",))["patterns"] == {"WORD": "b+"}


def test_a_relative_cache_folder_is_ignored(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "here")
    assert cache_folder() == str(tmp_path / ".cache/irtext")
