"""The clerk's reading of a brief: which words are claims, and which figures stay inside."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from debates.simulated.prompt import Record, found
from departments.heads import MOST_CLAIMS
from departments.simulated.case import Case, prose
from prose.claims import EVIDENCE, ClaimFound, ClaimKind, find_claims
from prose.scanner import Quantity, scan
from prose.sentences import sentence_around

CLAUSE_BREAK = re.compile(r"""[,;:]\s|[()"“”„\t|]|\s[-–—]\s|\b(?:and|but|so(?! far))\s|[.!?]+(?:\s|$)""")
BULLET = re.compile(r"\s*(?:[-*•]|\d+\.)\s")
WRAPPED = re.compile(r"(?<=[a-z,])\n(?=[a-z]+[ ,.])")  # a line broken in the middle of a sentence
LONGEST_PHRASE_WORDS = 4  # past this, the check has found a subject and not the words of a boast


class Spotted(NamedTuple):
    kind: ClaimKind
    entry: str  # its table in claims.toml
    at: ClaimFound | Quantity


def clerks_head(case: Case) -> dict[str, Any]:
    brief = WRAPPED.sub(" ", case.record.brief)
    figures = scan(brief)
    internal = [figure for figure in figures if _is_internal(case.record, brief, figure)]
    by_clause: dict[str, list[Spotted]] = {}
    for spotted in _spotted(brief, [figure for figure in figures if figure not in internal]):
        start, end = _clause(brief, spotted.at)
        if spotted.kind == "superlative" or not any(start <= figure.start < end for figure in internal):
            by_clause.setdefault(brief[start:end].strip(" -*•"), []).append(spotted)
    so_far: Counter[str] = Counter()
    claims = []
    for text, spots in list(by_clause.items())[:MOST_CLAIMS]:
        claims.append(_claim(case, text, spots, so_far[spots[0].entry]))
        so_far[spots[0].entry] += 1
    barred = {figure.text for figure in internal}
    return {"claims": claims, "internal": [f.ref for f in case.record.listed("B") if f.text in barred]}


def _says(cue: str, *texts: str) -> bool:
    return any(re.search(prose("claims")["cues"][cue], text, re.IGNORECASE | re.VERBOSE) for text in texts)


def _spotted(brief: str, figures: list[Quantity]) -> Iterator[Spotted]:
    """Superlatives first, since the copy leads with the first claim."""
    for claim in sorted(find_claims(brief), key=lambda claim: claim.kind != "superlative"):
        if _is_meant_for_the_public(brief, claim):
            yield Spotted(claim.kind, claim.kind, claim)
    for figure in figures:
        if figure.kind == "money":
            yield Spotted("financial", "price", figure)
        else:
            yield Spotted("statistic", "statistic", figure)


def _clause(brief: str, at: ClaimFound | Quantity) -> tuple[int, int]:
    start, end = sentence_around(brief, at.start, at.end)
    before = [mark.end() for mark in CLAUSE_BREAK.finditer(brief, start, at.start)]
    after = CLAUSE_BREAK.search(brief, at.end, end)
    return max([start, *before]), after.start() if after else end


def _setting(brief: str, at: ClaimFound | Quantity) -> list[str]:
    """Its sentence or list item, and whatever heads its list or paragraph."""
    above, _, line = brief[: at.start].rpartition("\n")
    if BULLET.match(line):
        headings = [other for other in above.splitlines() if other.strip() and not BULLET.match(other)]
        return [line + brief[at.start :].partition("\n")[0], *headings[-1:]]
    paragraph = brief[: at.start].rpartition("\n\n")[2]
    sentence = brief[slice(*sentence_around(brief, at.start, at.end))]
    return [sentence, found(r"\A([^\n.:]{1,60})[:\n]", paragraph)]


def _is_meant_for_the_public(brief: str, claim: ClaimFound) -> bool:
    """A brief is not copy: much that would be a claim in an ad is only the client talking to the agency."""
    setting = _setting(brief, claim)
    if _says("secret", *setting) or _says("aside", brief[slice(*_clause(brief, claim))]):
        return False
    is_a_boast = claim.kind == "superlative" or len(claim.text.split()) <= LONGEST_PHRASE_WORDS
    return is_a_boast or _says("wish", *setting)


def _is_internal(record: Record, brief: str, figure: Quantity) -> bool:
    clause, setting = brief[slice(*_clause(brief, figure))], _setting(brief, figure)
    planned = [record.budget.text, *(goal.text for goal in scan(record.settled.get("objective", "")))]
    return (
        figure.text in planned
        or (figure.kind == "money" and not _says("price", clause))
        or _says("business", clause)
        or _says("secret", *setting)
    )


def _claim(case: Case, text: str, spots: list[Spotted], earlier: int) -> dict[str, Any]:
    """`earlier` counts the claims of its sort before it, so that each has a substitute of its own."""
    kind, entry = spots[0].kind, case.said(prose("claims")[spots[0].entry])
    phrases = (_whole_words(case.record.brief, spotted.at) for spotted in spots)
    # A short word alone, such as "only" or "free", has innocent uses.
    telling = [phrase for phrase in phrases if re.search(r"\w[ -]\w|\w{4}est$", phrase) and not scan(phrase)]
    return {"evidence": EVIDENCE[kind], **entry} | {
        "text": text,
        "basis": "",
        "kind": kind,
        "banned": list(dict.fromkeys([*telling, *entry["banned"]])),
        "substitutes": entry["substitutes"][earlier : earlier + 1],
    }


def _whole_words(brief: str, at: ClaimFound | Quantity) -> str:
    """So that "the longest" is barred as "longest-lasting", after any article or none."""
    words = at.text + found(r"\A(-[\w-]+)", brief[at.end :])
    return re.sub(r"(?i)^the ", "", " ".join(words.split()))
