"""Gives a file new content, without losing another program's edit or changing who has access."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from irtext.core.values.resources import Buffer
from irtext.diagnostics import Error

_SIGNATURES = ("security.evm", "security.ima")
"""Extended attributes that vouch for the content. The kernel makes them anew."""
_LOCK_TRIES, _LOCK_PAUSE = 100, 0.01


def fingerprint(path: str) -> bytes:
    """Stands for a file's content, which its size and time may not. Empty if there is none."""
    import hashlib  # most runs of irtext-opt need none

    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    return b""


def replace(
    path: str, pieces: Iterable[Buffer], old: os.stat_result | None, expected: bytes | None
) -> None:
    """The new content is whole, in a draft beside the file, before the file is touched."""
    draft = os.path.join(os.path.dirname(path), f".irtext-{os.urandom(8).hex()}.tmp")
    mode = 0o600 if old else 0o666
    with ExitStack() as cleanup:
        cleanup.callback(_remove, draft)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(pieces)
        can_take_its_place = old is None or _copy_access(path, old, draft)
        with _locked(path):
            if expected is not None and fingerprint(path) != expected:
                message = f"'{path}' changed while irtext worked on it, and is left as it is"
                raise Error(message, hint="run the command again")
            if can_take_its_place:
                os.replace(draft, path)
            else:
                _overwrite(path, draft, cleanup)


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)


def _overwrite(path: str, draft: str, cleanup: ExitStack) -> None:
    from shutil import copyfileobj

    with open(draft, "rb") as new, open(path, "r+b", buffering=0) as file:
        try:
            with open(file.fileno(), "wb", closefd=False) as buffered:
                copyfileobj(new, buffered)
                buffered.truncate()
        except (OSError, KeyboardInterrupt):
            cleanup.pop_all()
            raise Error(f"'{path}' was written only in part: its text is in '{draft}'") from None


def _copy_access(path: str, old: os.stat_result, draft: str) -> bool:
    """Whether the draft could be given the file's owner, group, extended attributes and mode."""
    if sys.platform != "linux":  # elsewhere, Python cannot read an ACL
        return False
    try:
        made = os.stat(draft)
        if (made.st_uid, made.st_gid) != (old.st_uid, old.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        wanted, present = _extended_attributes(path), _extended_attributes(draft)
        for name in present.keys() - wanted.keys():  # such as the folder's default ACL
            os.removexattr(draft, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(draft, name, value)
        os.chmod(draft, stat.S_IMODE(old.st_mode))
    except OSError:
        return False
    return True


def _extended_attributes(path: str) -> dict[str, bytes]:
    """An ACL is one of them."""
    try:
        names = os.listxattr(path)
    except OSError as failure:
        if failure.errno != errno.ENOTSUP:
            raise
        return {}
    return {name: os.getxattr(path, name) for name in names if name not in _SIGNATURES}


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Keeps two runs of irtext from both finding the file unchanged.

    The wait is short, since a longer lock is another program's, which may be waiting for this one.
    """
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # the file is new, or its file system has no locks
                file = held.enter_context(open(path, "rb"))
                for _ in range(_LOCK_TRIES):
                    with suppress(BlockingIOError):
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    time.sleep(_LOCK_PAUSE)
        yield
