"""Runs in FileCheck's place, and saves what that was given: `recorder.py FOLDER -- COMMAND...`.

It is started for each RUN line, so it does not import irtext.
"""

import json
import os
import sys
from pathlib import Path


def record(folder: Path, command: list[str]) -> None:
    """Write `N.json` and `N.input`. The command is saved without its `--input-file`."""
    words, input_file = [], "-"
    remaining = iter(command)
    for word in remaining:
        name, equals, value = word.partition("=")
        if name in ("-input-file", "--input-file"):
            input_file = value if equals else next(remaining, "")
        else:
            words.append(word)
    data = sys.stdin.buffer.read() if input_file == "-" else Path(input_file).read_bytes()
    number = len(list(folder.glob("*.input")))
    (folder / f"{number}.input").write_bytes(data)
    call = {"words": words, "folder": os.getcwd(), "environment": dict(os.environ)}
    (folder / f"{number}.json").write_text(json.dumps(call))


if __name__ == "__main__":
    try:
        record(Path(sys.argv[1]), sys.argv[3:])
    except OSError as failure:
        sys.exit(f"cannot read '{failure.filename}': {failure.strerror}")
