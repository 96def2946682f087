import os
import stat

import pytest

from irtext.cli.files.output import write_atomically
from irtext.diagnostics import Error


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "kernel.mlir"
    path.write_bytes(b"old")
    return path


def test_the_file_keeps_its_mode(file):
    file.chmod(0o640)
    write_atomically(file, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o640)


def test_a_link_is_followed(file):
    link = file.with_name("link")
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert file.read_bytes() == b"new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


def test_an_interrupted_write_leaves_only_the_old_file(file, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(file, b"new")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]


@pytest.mark.parametrize(("name", "cause"), [(".", "Is a directory"), ("a/b", "No such file")])
def test_a_path_that_cannot_be_written_names_the_cause(tmp_path, name, cause):
    with pytest.raises(Error, match=f"cannot write output file .*{cause}"):
        write_atomically(tmp_path / name, b"new")


@pytest.mark.parametrize("name", ["kernel.mlir/", "kernel.mlir/.", "new/", "new/../kernel.mlir"])
def test_a_path_through_no_folder_is_refused(file, name):
    with pytest.raises(Error, match="cannot write output file"):
        write_atomically(f"{file.parent}/{name}", b"new")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]


def test_a_loop_of_links_is_refused(tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to("loop")
    with pytest.raises(Error, match="Too many levels of symbolic links"):
        write_atomically(loop, b"new")
    assert loop.is_symlink()


def test_a_descriptor_is_written_where_it_stands(file):
    with open(file, "ab") as log:
        write_atomically(f"/dev/fd/{log.fileno()}", b" new")
    assert file.read_bytes() == b"old new"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_file_keeps_its_owner(file):
    os.chown(file, 1234, 5678)
    write_atomically(file, b"new")
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)
