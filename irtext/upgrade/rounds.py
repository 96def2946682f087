"""One round of edits to a text that has just been read. Rounds follow until none has edits."""

from __future__ import annotations

from irtext.history import CHANGES
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.operations import OpUpgrader, Round
from irtext.upgrade.rules import RULES

MAX_ROUNDS = 100
SPELLING_RULES = [each.rule for each in CHANGES if not each.ops]
"""Those that search the whole chunk."""

_LAST_RULE = "opaque_pointer"
_SPELLINGS = [each for each in CHANGES if not each.ops and each.rule != _LAST_RULE]
(_POINTERS,) = (each for each in CHANGES if each.rule == _LAST_RULE)


def next_round(cursor: RuleCursor, ops: OpUpgrader) -> Round:
    """Types and attributes go first, since the rules for ops read them.

    Pointers go last, once no op needs their element types any more.
    """
    cautions = []
    for change in _SPELLINGS:
        cursor.remarks = []
        if edits := cursor.with_comments_kept(list(RULES[change.rule].rewrite(cursor))):
            warnings = [each for each in cursor.remarks if each.severity == "warning"]
            return Round(edits, warnings, releases={change.release})
        cautions += cursor.remarks
    done = ops.next_round(cursor)
    done.cautions += cautions
    if not done.edits and not any(each.rule == "callee_type" for each in done.refusals):
        done.edits = cursor.with_comments_kept(list(RULES[_LAST_RULE].rewrite(cursor)))
        done.releases = {_POINTERS.release} if done.edits else set()
    return done
