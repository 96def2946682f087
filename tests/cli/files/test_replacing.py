import errno
import fcntl
import os
import shutil
import struct
import sys
from threading import Timer

import pytest

from irtext.cli import in_place, opt
from irtext.cli.files.output import write_atomically
from irtext.cli.files.replacing import fingerprint
from irtext.cli.main import run
from irtext.diagnostics import Error

OLD = b"func.func private @f( tensor<2xf32> {linalg.inplaceable = true} )\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "kernel.mlir"
    path.write_bytes(OLD)
    return path


def contents(folder):
    return sorted(each.read_bytes() for each in folder.iterdir())


def before_writing(monkeypatch, module, action):
    def write(*arguments, **options):
        action()
        write_atomically(*arguments, **options)

    monkeypatch.setattr(module, "write_atomically", write)


@pytest.mark.parametrize("command", ["fmt", "upgrade", "opt"])
def test_an_edit_that_is_saved_meanwhile_is_kept(file, monkeypatch, capsys, command):
    edited, status = OLD.replace(b"@f", b"@g"), file.stat()

    def save():  # with the same size and time
        file.write_bytes(edited)
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))

    before_writing(monkeypatch, opt if command == "opt" else in_place, save)
    path = str(file)
    assert (opt.run([path, "-o", path]) if command == "opt" else run([command, path])) == 1
    assert "changed while irtext worked on it" in capsys.readouterr().err
    assert contents(file.parent) == [edited]


def test_a_file_that_is_deleted_meanwhile_does_not_come_back(file, monkeypatch):
    before_writing(monkeypatch, in_place, file.unlink)
    assert run(["fmt", str(file)]) == 1
    assert contents(file.parent) == []


def test_a_run_waits_for_another_that_is_about_to_write(file):
    with open(file, "r+b", buffering=0) as other:
        fcntl.flock(other, fcntl.LOCK_EX)
        expected = fingerprint(str(file))
        Timer(0.05, lambda: (other.write(b"//"), other.close())).start()
        with pytest.raises(Error, match="changed while"):
            write_atomically(file, b"new", expected=expected)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip(f"{name} cannot be set here")


def acl_for(user):
    """The owner and that user may read and write, and the group may not."""
    entries = [(0x1, 6, -1), (0x2, 6, user), (0x4, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)


def access(path):
    status, names = path.stat(), os.listxattr(path)
    return status.st_mode, status.st_uid, status.st_gid, {n: os.getxattr(path, n) for n in names}


def refuse(*_):
    raise PermissionError(errno.EPERM, "not permitted")


@pytest.mark.parametrize("can_be_copied", [True, False])
@pytest.mark.parametrize(
    ("name", "value"), [("system.posix_acl_access", acl_for(4321)), ("user.origin", b"vendor")]
)
def test_acls_and_extended_attributes_stay(file, monkeypatch, name, value, can_be_copied):
    set_attribute(file, name, value)
    before, inode = access(file), file.stat().st_ino
    if not can_be_copied:
        monkeypatch.setattr(os, "setxattr", refuse)
    write_atomically(file, b"new")
    assert (access(file), contents(file.parent)) == (before, [b"new"])
    assert (file.stat().st_ino != inode) == can_be_copied


def test_the_file_does_not_gain_the_default_acl_of_its_folder(file):
    set_attribute(file.parent, "system.posix_acl_default", acl_for(4321))
    before = access(file)
    write_atomically(file, b"new")
    assert access(file) == before


def test_a_private_file_is_not_readable_while_it_is_written(file):
    def pieces():
        yield from (b"%o" % (each.stat().st_mode & 0o777) for each in file.parent.glob(".irtext*"))

    file.chmod(0o600)
    write_atomically(file, pieces())
    assert file.read_bytes() == b"600"


def test_a_copy_in_place_that_fails_leaves_the_whole_text_beside_it(file, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(shutil, "copyfileobj", refuse)
    with pytest.raises(Error, match=r"its text is in '.*\.irtext-"):
        write_atomically(file, b"new")
    assert contents(file.parent) == [OLD, b"new"]
