"""Rules for `gpu`."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.source.recording.heads import RESULTS
from irtext.syntax.edits import Edit
from irtext.upgrade.site import Edits, Form, Site, rule


@rule()
def shuffle(site: Site) -> Edits:
    last = site.separated(site.operand)[-1]
    mode = site.token()
    yield site.after_name(f" {mode.text}")
    yield Edit(last.end, mode.end, "")


@rule()
def gpu_reduction(site: Site) -> Edits:
    if site.at_word("min", "max", "minf", "maxf"):
        kind = site.keyword()[:3]
        raise Error(
            f"its lowerings did not agree on how to compare: choose {kind}si, {kind}ui, "
            f"{kind}numf or {kind}imumf"
        )
    yield from ()


@rule()
def printf(site: Site) -> Edits:
    site.token()
    site.entries()
    site.look_beyond()
    end = site.previous_end()
    if site.at("%") and not RESULTS(site.text, site.pos):
        yield Edit(end, end, ",")


@rule(Form.EITHER)
def kernel_names(site: Site) -> Edits:
    """22 takes the old keys for anybody's, and outlines the kernel under another name."""
    entries = site.attributes_anywhere()
    for old, new in ("kernelModule", "module"), ("kernelFunc", "function"):
        if old in entries:
            yield Edit(entries[old].start, entries[old].key_end, new)


@rule(Form.EITHER)
def erase(site: Site) -> Edits:
    yield site.erased(site.op)
