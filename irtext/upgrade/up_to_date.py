"""Tells from a skim that no rule has anything to do or to say."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Source
from irtext.history import changes_to
from irtext.source.skim import SpansNeeded, skim
from irtext.upgrade.leftovers import remarks_on_dialects
from irtext.upgrade.old_syntax.cursor import RuleCursor, form_of
from irtext.upgrade.rounds import SPELLING_RULES
from irtext.upgrade.rules import RULES


def is_up_to_date(chunk: Source, from_release: int | None) -> bool:
    """False if it takes a record to tell."""
    skimmed = skim(chunk)
    if skimmed is None or any(_may_change(*each) for each in skimmed.ops_by_name.items()):
        return False
    cursor = RuleCursor(skimmed, from_release, is_meant_to_fail=False)
    try:
        has_edits = any(any(RULES[name].rewrite(cursor)) for name in SPELLING_RULES)
        return not (has_edits or cursor.remarks or any(remarks_on_dialects(cursor)))
    except SpansNeeded:
        return False


def _may_change(name: str, ops: list[Operation]) -> bool:
    for change in changes_to(name):
        if change.ops[name] != name:
            return True
        rule = RULES.get(change.rule)
        if rule and any(form_of(op) in rule.forms and rule.if_valid(op) for op in ops):
            return True
    return False
