"""The CPU time and peak memory of a whole process, or the time of a call."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from irtext.diagnostics import Error

IRTEXT = str(Path(sys.executable).with_name("irtext"))
IRTEXT_OPT = f"{IRTEXT}-opt"

# A child's peak memory starts from that of its parent, so the parent has to be a tiny process.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s" + (f", {self.megabytes:.0f} MB" if self.megabytes else "")


def time_of(work: Callable[[], object]) -> Cost:
    """Within this process."""
    start = time.process_time()
    work()
    return Cost(time.process_time() - start)


def measure(command: Sequence[str], status: int = 0) -> Cost:
    """Run a command once. Raises `Error` if it ends with another exit status."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, errors="replace"
    )
    if done.returncode != status:
        reason = done.stderr.strip().partition("\n")[0]
        raise Error(f"{command[0]} failed: {reason[:300]}")
    seconds, peak = done.stdout.split()[-2:]
    return Cost(float(seconds), int(peak) * _RSS_UNIT / 1e6)
