import pytest

from irtext.syntax.tables import GRAMMAR_FOLDER, load_tables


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
