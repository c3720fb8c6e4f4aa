"""Extraction without a model: intake's findings, with rivals, dates, benchmarks and a confidence for each."""

from briefs.extracted import Extracted, Said, Valued
from briefs.fields import CLARIFIED
from briefs.intake import TEXT_FIELDS, Finding
from debates.simulated.intake import findings_in
from debates.simulated.intake.cues import CLAUSE_END, SENTENCE_END, back_to, cue, up_to
from debates.simulated.intake.layout import labelled
from debates.simulated.prompt import Record
from debates.simulated.script import as_json
from prose.scanner import scan

LABELLED, CUED, IN_DOUBT = 90, 70, 50  # confidences: under a label, in running text, and with a rival
MOST_LISTED = 7


def reply_to(prompt: str) -> str:
    brief = Record(prompt).brief
    found = findings_in(brief)
    sure = IN_DOUBT if len(found.budgets) > 1 else LABELLED
    return as_json(
        Extracted(
            language=found.language,
            currency=found.currency,
            **{field: _said(brief, field, getattr(found, field)) for field in TEXT_FIELDS},
            budget=[
                Valued(quote=b.quote, value=b.amount, about="total", confidence=sure) for b in found.budgets
            ],
            dates=_dates(brief)[:MOST_LISTED],
            benchmarks=_benchmarks(brief)[:MOST_LISTED],
        )
    )


def _said(brief: str, field: str, finding: Finding) -> list[Said]:
    """Two lines with the same label are rivals."""
    lines = (line for line in brief.splitlines() if ":" in line and CLARIFIED not in brief)
    stated = list(dict.fromkeys(filter(None, (labelled(field, line) for line in lines))))
    if len(stated) > 1:
        return [Said(quote=quote, reading=quote, confidence=IN_DOUBT) for quote in stated[:MOST_LISTED]]
    sure = LABELLED if stated else CUED
    return [Said(quote=finding.quote, reading=finding.reading, confidence=sure)] if finding.quote else []


def _dates(brief: str) -> list[Valued]:
    dates = []
    for date in cue("date").finditer(brief):
        lead = back_to(CLAUSE_END, brief, date.start())
        if occasions := list(cue("occasion").finditer(lead)):
            first, about = occasions[-1].start(), occasions[-1].lastgroup or ""
            dates.append(Valued(quote=lead[first:] + date[0], value=date[0], about=about, confidence=CUED))
    return dates


def _benchmarks(brief: str) -> list[Valued]:
    found = {}
    for figure in scan(brief):
        lead = back_to(CLAUSE_END, brief, figure.start)
        clause = (lead + up_to(CLAUSE_END, brief, figure.start)).strip()
        sentence = back_to(SENTENCE_END, brief, figure.start) + clause
        if (
            figure.kind in ("money", "percent")
            and cue("measured").search(clause)
            and not cue("aimed_at").search(sentence)
        ):
            found[clause] = Valued(quote=clause, value=figure.text, about="", confidence=CUED)
    return list(found.values())
