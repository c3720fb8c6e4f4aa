"""The clerk's reading of a brief: which words are claims, and which figures stay inside."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from debates.simulated.prompt import Shown, found
from departments.heads import MOST_CLAIMS
from departments.simulated.case import Case, prose
from prose.claims import EVIDENCE, ClaimKind, find_claims
from prose.scanner import Quantity, scan
from prose.sentences import sentence_around

CLAUSE_BREAK = re.compile(r"""[,;:]\s|[()"“”„\t|]|\s[-–—]\s|\s(?:and|but|so)\s|[.!?](?:\s|$)""")
BULLET = re.compile(r"\s*(?:[-*•]|\d+\.)\s")


class Spotted(NamedTuple):
    kind: ClaimKind
    entry: str  # its table in claims.toml
    start: int
    end: int


def clerks_head(case: Case) -> dict[str, Any]:
    brief = case.record.brief
    figures = scan(brief)
    internal = [figure for figure in figures if _is_internal(case, figure)]
    by_clause: dict[str, list[Spotted]] = {}
    for spotted in _spotted(case, [figure for figure in figures if figure not in internal]):
        start, end = _clause(brief, spotted)
        if spotted.kind == "superlative" or not any(start <= figure.start < end for figure in internal):
            by_clause.setdefault(brief[start:end].strip(" -*•"), []).append(spotted)
    so_far: Counter[str] = Counter()
    claims = []
    for text, spots in list(by_clause.items())[:MOST_CLAIMS]:
        claims.append(_claim(case, text, spots, so_far[spots[0].entry]))
        so_far[spots[0].entry] += 1
    return {"claims": claims, "internal": [shown.ref for shown in _as_listed(case, internal)]}


def _says(cue: str, text: str) -> bool:
    return bool(re.search(prose("claims")["cues"][cue], text, re.IGNORECASE | re.VERBOSE))


def _spotted(case: Case, figures: list[Quantity]) -> Iterator[Spotted]:
    """Superlatives first, since the copy leads with the first claim."""
    brief = case.record.brief
    for claim in sorted(find_claims(brief), key=lambda claim: claim.kind != "superlative"):
        if claim.kind == "superlative" or not _is_marked_internal(brief, claim.start, claim.end):
            yield Spotted(claim.kind, claim.kind, claim.start, claim.end)
    for figure in figures:
        is_price = figure.kind == "money"
        kind: ClaimKind = "financial" if is_price else "statistic"
        yield Spotted(kind, "price" if is_price else kind, figure.start, figure.end)


def _clause(brief: str, spotted: Spotted | Quantity) -> tuple[int, int]:
    start, end = sentence_around(brief, spotted.start, spotted.end)
    before = [mark.end() for mark in CLAUSE_BREAK.finditer(brief, start, spotted.start)]
    after = CLAUSE_BREAK.search(brief, spotted.end, end)
    return max([start, *before]), after.start() if after else end


def _is_marked_internal(brief: str, start: int, end: int) -> bool:
    """By its own sentence, or by the line that heads its paragraph or list."""
    opening, closing = sentence_around(brief, start, end)
    above = brief[:opening].rpartition("\n")[0].rstrip("\n").rpartition("\n\n")[2].splitlines()
    is_item = BULLET.match(brief[:end].rpartition("\n")[2])
    headings = [line for line in above if not BULLET.match(line)][-1:] if is_item else []
    paragraph = brief[:end].rpartition("\n\n")[2]
    headings += re.findall(r"\A[^\n.:]{1,60}(?::|\n)", paragraph)
    return any(_says("secret", text) for text in (brief[opening:closing], *headings))


def _is_internal(case: Case, figure: Quantity) -> bool:
    brief, settled = case.record.brief, case.record.settled
    clause = brief[slice(*_clause(brief, figure))]
    is_planned = figure.text in (q.text for q in scan(settled.get("objective", "")))
    is_budget = figure.text == case.record.budget.text
    in_a_table = bool(re.search(r"[\t|]", brief[slice(*sentence_around(brief, figure.start, figure.end))]))
    is_spend = figure.kind == "money" and not _says("price", clause)
    return (
        is_planned
        or is_budget
        or in_a_table
        or is_spend
        or _says("business", clause)
        or _is_marked_internal(brief, figure.start, figure.end)
    )


def _as_listed(case: Case, wanted: list[Quantity]) -> list[Shown]:
    """By wording: a figure is barred wherever it stands, so its twin elsewhere is barred too."""
    texts = {figure.text for figure in wanted}
    return [shown for shown in case.record.listed("B") if shown.text in texts]


def _claim(case: Case, text: str, spots: list[Spotted], earlier: int) -> dict[str, Any]:
    """`earlier` counts the claims of its sort before it, so that each has a substitute of its own."""
    kind, entry = spots[0].kind, case.said(prose("claims")[spots[0].entry])
    words = (_whole_words(case.record.brief, spotted) for spotted in spots)
    # A short word alone, such as "only" or "free", has innocent uses.
    telling = [phrase for phrase in words if re.search(r"\w[ -]\w|\w{4}est$", phrase) and not scan(phrase)]
    substitutes = entry["substitutes"]
    return {"evidence": EVIDENCE[kind], **entry} | {
        "text": text,
        "basis": "",
        "kind": kind,
        "banned": list(dict.fromkeys([*telling, *entry["banned"]])),
        "substitutes": [substitutes[earlier % len(substitutes)]],
    }


def _whole_words(brief: str, spotted: Spotted) -> str:
    """ "The longest" gives "longest-lasting", which is barred after any article or none."""
    words = brief[spotted.start : spotted.end] + found(r"\A(-[\w-]+)", brief[spotted.end :])
    return re.sub(r"(?i)^the ", "", " ".join(words.split()))
