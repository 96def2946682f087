"""`// CHECK-NXT: ...`, `// CHECK-NEXT ...`, and `// GPU: ...` where no RUN line names `GPU`."""

import re
from collections.abc import Collection

from irtext.check.linting import Finding, Findings, LintedChunk, lint
from irtext.lit.check_lines import SUFFIXES, find_check_lines
from irtext.source.misspelling import is_one_slip_apart
from irtext.syntax.tokens import tokens_of

_SUFFIX = rf"-(?:{'|'.join(SUFFIXES)}|COUNT-[0-9]++)\Z"
_JUMBLED_SUFFIXES = rf"(?i)(?:[-{{]++(?:{'|'.join(SUFFIXES)}|COUNT(?:-[0-9]++)?|LITERAL)\}}?)++\Z"
_DIRECTIVE = (
    r"/++[ \t|]*+(?P<word>[A-Za-z][\w-]*+(?:\{literal\}|\{LITERAL\}-[\w-]++)?)(?:\{LITERAL\})?"
    r"(?P<colon>[ \t]*+:)?(?P<rest>.*)"
)
_LOOKS_LIKE_A_PATTERN = r"\[\[|\{\{|[%@^#]\w|\A\s*+(?:[a-z_]++\.[a-z]|[}:;]|return\b)"
# The words with which people switch a line off or promise one, and lit's own keywords.
_ON_PURPOSE = (
    r"(?i)TODO|FIXME|XXX|DISABLE|SKIP|\A(?:(?:NO|DONT|X|COM)[-_]?CHECK|C-HECK)"
    r"|\A(?:NOTE|RUN|(?:RE)?DEFINE|REQUIRES|UNSUPPORTED|XFAIL)\Z"
)


@lint("dead-check", "FileCheck never reads a line that looks like a check")
def dead_check(chunk: LintedChunk) -> Findings:
    """The test passes whatever the line says. Correct it, or put `COM:` before it."""
    run_lines, source = chunk.run_lines, chunk.read.source
    if not run_lines.calls:
        return
    prefixes = {*run_lines.prefixes} if run_lines.filechecks else set()
    prefixes.update(["CHECK"] if run_lines.may_hide_filecheck else ())
    live = find_check_lines(source.text, prefixes, run_lines.comment_prefixes)
    live_lines = {source.line_span(each.start) for each in live}
    directive_at = re.compile(_DIRECTIVE).match
    dead = [
        found
        for comment in tokens_of(source).comments()
        if source.line_span(comment.start()) not in live_lines
        if (found := directive_at(source.text, *comment.span()))
        if found["word"] not in run_lines.comment_prefixes
        if not re.search(_ON_PURPOSE, found["word"])
    ]
    with_suffix = {_prefix_of(it["word"]) for it in dead if re.search(_SUFFIX, it["word"])}
    for found in dead:
        if finding := _judge(chunk, found, prefixes, with_suffix):
            yield finding


def _judge(
    chunk: LintedChunk, found: re.Match[str], prefixes: set[str], with_suffix: set[str]
) -> Finding | None:
    word, span, prefix = found["word"], found.span("word"), _prefix_of(found["word"])
    is_pattern = bool(re.search(_LOOKS_LIKE_A_PATTERN, found["rest"]))
    skips = "FileCheck skips this line, since"
    if prefix in prefixes:
        if found["colon"] or is_pattern or (word != prefix and found["rest"].strip()):
            return chunk.warning(f"{skips} no colon follows '{word}'", f"write '{word}:'", span)
        return None
    is_prose = word == prefix and not word.isupper() and not word.startswith("CHEC")
    if found["colon"] != ":" or (is_prose and not is_pattern):
        return None
    if meant := _directive_meant_by(word, prefixes):
        message = f"{skips} '{word}' is no directive"
        return chunk.warning(message, f"did you mean '{meant}'?", span, suggestion=meant)
    if re.sub(_JUMBLED_SUFFIXES, "", word) in prefixes:
        hint = f"use one suffix, of {', '.join(SUFFIXES)} and COUNT-n, and then {{LITERAL}} if any"
        return chunk.warning(f"{skips} '{word}' is no directive", hint, span)
    has_variables = re.match(r"\s*+(?![A-Z][a-z]++ ).*(?:\[\[[$A-Za-z]|\{\{)", found["rest"])
    is_a_prefix = prefix in with_suffix or (prefix.isupper() and ("CHECK" in word or has_variables))
    if is_a_prefix and not prefix.islower() and not chunk.run_lines.may_hide_filecheck:
        hint = f"they use {', '.join(sorted(prefixes))}" if prefixes else "none runs FileCheck"
        return chunk.warning(f"no RUN line uses the prefix '{prefix}'", hint, span, subject=prefix)
    return None


def _prefix_of(word: str) -> str:
    return re.sub(_SUFFIX, "", word)


def _directive_meant_by(word: str, prefixes: Collection[str]) -> str | None:
    """A slip in a short or numbered prefix gives another prefix, so only a long one is mended."""
    written = word.upper().replace("_", "-")
    for prefix in sorted(prefixes, key=len, reverse=True):
        for meant in (prefix, *(f"{prefix}-{suffix}" for suffix in SUFFIXES)):
            right = meant.upper().replace("_", "-")
            is_mendable = word.startswith(prefix) if meant != prefix else False
            is_mendable |= prefix == "CHECK" and not re.search("[0-9]", word)
            if written == right or (is_mendable and is_one_slip_apart(written, right)):
                return meant
    return None
