"""Damage bytecode files at random, and give them to irtext under a memory cap.

The only failure allowed is the documented error. Whatever is read must print, and must come back
the same from irtext's own bytecode. The shortest input for each cause of failure is kept in the
output folder, and the exit status is 1 if there is any.

The seeds are what irtext writes for its lit tests, and the `.mlirbc` files in the folders given.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random

import irtext
from fuzzing.findings import BrokenPromise, Findings
from fuzzing.seeds import any_dialect
from irtext import ir
from irtext.api import read_module
from irtext.syntax.files import read_stream

_ROOT = Path(__file__).resolve().parent.parent
_MEMORY_CAP = 1 << 30
_LARGEST_SEED = 12_000
_OWN_SEEDS = 300


def read(data: bytes, *, allow_unknown: bool = False) -> ir.Operation:
    file = read_stream(BytesIO(data), "input")
    return read_module(file, allow_unregistered=True, allow_unknown=allow_unknown)


def check(text: str) -> bool:
    data = text.encode("utf-8", "surrogateescape")
    allow_unknown = sum(data[-50:]) % 4 == 0
    try:
        module = read(data, allow_unknown=allow_unknown)
        irtext.to_text(module)
        irtext.to_text(module, generic=True, debug_info=True)
        written = irtext.to_bytecode(module)
    except irtext.Error as error:
        if not str(error).replace("\n", "").isprintable():
            raise BrokenPromise("a message has control characters") from None
        return False
    if not ir.equivalent(read(written, allow_unknown=allow_unknown), module):
        raise BrokenPromise("it reads back changed")
    return True


def damaged(seed: bytes, random: Random) -> bytes:
    """Most changes keep the length, since any other is caught by the size of a section."""
    data = bytearray(seed)
    for _ in range(random.choice((1, 1, 1, 2, 3, 8))):
        at, other = random.randrange(4, len(data)), random.randrange(len(data))
        match random.randrange(12):
            case 0 if at > 8:
                del data[at : at + random.choice((1, 4, len(data)))]
            case 1:
                data[at:at] = random.randbytes(random.randrange(1, 4))
            case 2:
                data[at : at + 9] = b"\0" + random.choice((b"\xff", b"\x7f", b"\x10")) * 8
            case 3:
                data[at : at + 4] = data[other : other + 4]
            case 4 | 5:
                data[at] ^= 1 << random.randrange(8)
            case 6 | 7 | 8:
                data[at] = (data[at] + random.choice((-4, -2, 2, 4))) % 256  # a nearby index
            case _:
                data[at] = random.randrange(32) << 1 | 1
    return bytes(data)


def own_seeds(random: Random) -> Iterator[bytes]:
    for text in random.sample(any_dialect([_ROOT / "lit_tests"]), _OWN_SEEDS):
        with suppress(irtext.Error):
            yield irtext.to_bytecode(irtext.parse(text, allow_unregistered=True))


def seeds_in(folders: Sequence[Path]) -> Iterator[list[bytes]]:
    for folder in folders:
        files = sorted(folder.rglob("*.mlirbc"))
        yield [file.read_bytes() for file in files if file.stat().st_size <= _LARGEST_SEED]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=Path, metavar="FOLDER", help="each is drawn from equally often")
    add("--minutes", type=float, default=10, help="by the clock (default: 10)")
    add("--seed", type=int, default=1, help="for the random choices (default: 1)")
    add("--output", type=Path, default=_ROOT / "build/fuzz/bytecode")
    options = parser.parse_args()
    random = Random(options.seed)
    groups = [each for each in (list(own_seeds(random)), *seeds_in(options.folders)) if each]
    findings = Findings(check, options.output)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
    end = time.monotonic() + 60 * options.minutes
    while time.monotonic() < end:
        data = damaged(random.choice(random.choice(groups)), random)
        findings.run(data.decode("utf-8", "surrogateescape"))
    print(f"{time.process_time() / 60:.1f} minutes of processor time, {findings.summary()}")
    return int(bool(findings.causes))


if __name__ == "__main__":
    sys.exit(main())
