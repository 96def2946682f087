import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from irtext.cli.main import run

ROOT = Path(__file__).parents[3]
LOG = str(ROOT / "examples/pass_log/passes.log")
MARKUP = "../</script><img src=x>\x1b[2J"


@pytest.fixture
def odd_log(tmp_path):
    dump = '// -----// IR Dump After {0} //----- //\nx.op "{0}", {1} loc("{2}":1:1)\n\n'.format
    path = tmp_path / "odd.log"
    path.write_text(dump(MARKUP, 1, "../secret.txt") + dump(MARKUP, 2, "kernel.py"))
    return str(path)


def test_a_pipe_gives_json_for_every_dump():
    command = [sys.executable, "-c", "from irtext.cli.main import main; main()"]
    piped = subprocess.check_output(
        [*command, "log", "-", "--format", "json"], input=Path(LOG).read_bytes()
    )
    dumps = json.loads(piped)["dumps"]
    assert [each["number"] for each in dumps if each["changed"]] == [2, 4, 5, 7, 8, 9]
    wanted = {"pass": "MathUpliftToFMA", "op": "builtin.module", "added": {"math.fma": 1}}
    assert wanted.items() <= dumps[6].items()


def test_a_message_names_standard_input():
    command = [sys.executable, "-c", "from irtext.cli.main import main; main()", "log", "-"]
    assert (
        b"'<stdin>' has no dumps" in subprocess.run(command, input=b"", capture_output=True).stderr
    )


def test_one_pass_as_json_has_its_changes(capsys):
    assert run(["log", LOG, "--show", "2", "--format", "json"]) == 0
    assert [it["kind"] for it in json.loads(capsys.readouterr().out)["changes"]] == ["moved"] * 2


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--show", "0"], "has 9 dumps"),
        (["--first", "no.such"], "no dump has 'no.such'"),
        (["--split", LOG], "cannot make the folder"),
        (["--sources", "."], "--html"),
        (["--html", "-"], "the name of a file"),
    ],
)
def test_a_request_that_cannot_be_met_is_an_error(capsys, flags, words):
    assert run(["log", LOG, *flags]) == 1
    assert words in capsys.readouterr().err


def test_the_log_is_not_written_over(capsys, odd_log):
    assert run(["log", odd_log, "--html", odd_log]) == 1
    assert "is the log itself" in capsys.readouterr().err


def test_split_files_hold_the_whole_log_and_pass_the_check(tmp_path):
    assert run(["log", LOG, "--split", str(tmp_path / "new")]) == 0
    files = sorted((tmp_path / "new").iterdir())
    assert files[3].name == "004-after-lower-affine.mlir"
    assert "".join(each.read_text() for each in files).split() == Path(LOG).read_text().split()
    assert run(["check", "-j1", str(tmp_path / "new")]) == 0


def test_a_name_leads_to_no_other_folder_and_drives_no_terminal(tmp_path, capsys, odd_log):
    assert run(["log", odd_log, "--all", "--split", str(tmp_path / "new")]) == 0
    assert run(["log", odd_log, "--show", "2"]) == 0
    assert "\x1b" not in capsys.readouterr().out
    assert sorted(it.name for it in tmp_path.iterdir()) == ["new", "odd.log"]
    assert len([*(tmp_path / "new").glob("00?-after-script-img-*.mlir")]) == 2


def test_markup_in_a_log_adds_no_element_to_the_page(tmp_path, odd_log):
    assert run(["log", odd_log, "--html", str(tmp_path / "page.html")]) == 0
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed((tmp_path / "page.html").read_text("utf-8"))
    assert (tags.count("script"), tags.count("a"), tags.count("img")) == (2, 2, 0)


def test_a_page_quotes_only_the_folder_that_was_named(tmp_path, odd_log, monkeypatch):
    (folder := tmp_path / "sources").mkdir()
    monkeypatch.chdir(folder)
    (folder / "kernel.py").write_text("quoted_line")
    (tmp_path / "secret.txt").write_text("private_line")
    for flags in ([], ["--sources", "."]):
        assert run(["log", odd_log, "--html", "page.html", *flags]) == 0
        page = (folder / "page.html").read_text("utf-8")
        assert ("quoted_line" in page, "private_line" in page) == (bool(flags), False)


def test_a_negative_context_is_refused(capsys):
    assert run(["log", LOG, "--show", "7", "-U", "-1"]) != 0
    assert "expected a number of lines" in capsys.readouterr().err
