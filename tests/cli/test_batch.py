import concurrent.futures
import os
import subprocess
import sys

from irtext.cli.batch import process_files
from irtext.cores import usable_cores

COMMAND = [sys.executable, "-c", "from irtext.cli.main import main; main()"]


def large_files(folder, count):
    paths = [folder / f"{number}.mlir" for number in range(count)]
    for path in paths:
        path.write_text(f"// {'x' * (300_000 // count)}\nmodule{{}}\n")
    return paths


def test_a_parallel_run_leaves_nothing_behind(tmp_path):
    files = large_files(tmp_path, 2)
    (scratch := tmp_path / "scratch").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    done = subprocess.run([*COMMAND, "fmt", "-j2", *files], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"2 files formatted, 0 unchanged\n")
    assert [*scratch.iterdir()] == []


def test_windows_gets_no_more_workers_than_it_allows(tmp_path, monkeypatch):
    sizes = []

    def pool(workers, *_, **__):
        sizes.append(workers)
        return concurrent.futures.ThreadPoolExecutor(1)

    files = [*map(str, large_files(tmp_path, 70))]
    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", "win32")
    assert dict(process_files(str.upper, files, "", 128)) == {file: file.upper() for file in files}
    assert sizes == [61]


def test_only_the_allowed_cores_count(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 5, 7}, raising=False)
    assert usable_cores() == 3
