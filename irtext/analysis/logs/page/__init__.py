"""A log as one HTML page. The list of passes is markup, and `page.js` draws the IR from data."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from os.path import basename

from jinja2 import Environment, StrictUndefined

from irtext.analysis.logs import reports
from irtext.analysis.logs.page.data import PageData
from irtext.analysis.logs.passes import PassLog, PassRun
from irtext.diagnostics import printable


def page_of(log: PassLog, *, sources: str | None = None) -> str:
    """With `sources`, a folder, the page quotes the lines of its files that locations name."""
    template, style, script = (
        files(__name__).joinpath(f"page.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["printable"] = printable
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(template).render(
        name=basename(log.name),
        summary=reports.summary(log),
        groups=_groups(log.runs),
        target_of=reports.target_of,
        data=PageData(sources).of(log),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _groups(runs: list[PassRun]) -> Iterator[tuple[bool, list[PassRun]]]:
    """Runs of passes that are folded away, and of those that are not."""
    for is_idle, group in groupby(runs, lambda run: not run.is_notable and run.number > 1):
        yield is_idle, list(group)
