"""Write the table of changes in `irtext/history` into docs/upgrading.md."""

from __future__ import annotations

import re
from pathlib import Path

from irtext.history import SUBJECTS, Change

PAGE = Path(__file__).parents[1] / "docs" / "upgrading.md"
_LISTING = re.compile(r"(?s)(?<=<!-- tools/list_changes.py -->\n).*(?=<!-- end -->)")


def with_listing(page: str) -> str:
    tables = [
        f"\n### {subject}\n\n| Release | Change |\n|---|---|\n"
        + "".join(f"| {change.release} | {_describe(change)} |\n" for change in _in_order(changes))
        for subject, changes in SUBJECTS.items()
    ]
    return _LISTING.sub(lambda _: "".join(tables) + "\n", page)


def _in_order(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: change.release)


def _describe(change: Change) -> str:
    old_names: dict[str | None, list[str]] = {}
    for old, new in change.ops.items():
        old_names.setdefault("" if old == new else new, []).append(f"`{old.removeprefix('std.')}`")
    fates = {"": "", None: " removed"}
    ops = "; ".join(
        ", ".join(names) + fates.get(new, f" → `{new}`") for new, names in old_names.items()
    )
    return ": ".join(filter(None, [ops, change.summary]))


if __name__ == "__main__":
    PAGE.write_text(with_listing(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
