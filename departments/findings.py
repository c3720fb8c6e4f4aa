"""Findings, each pinned by code to the very sentences at fault."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Literal

from pydantic import BaseModel

from briefs.quotes import find_quote
from departments.agents import Exposure
from departments.checking import About, Checker, Fault
from departments.heads import Objection
from departments.public_copy import SLOT, PublicCopy, sentences_of
from departments.work import Work, plain
from prose.claims import ClaimKind
from prose.references import as_shown
from provenance.sheet import Sheet

CODE = "code"


class Finding(BaseModel):
    by: str
    target: str
    quote: str  # as it would be read; empty if an adversary's quote is not in the work
    sentences: list[str]  # as they are written, where they are public: these are what is withheld
    about: About
    kind: ClaimKind | Literal["other"] = "other"
    reason: str


class Reading:
    """Some sentences, and where each stands once its ids are filled in."""

    def __init__(self, sentences: Sequence[str], copy: PublicCopy, *, in_a_line: bool = False) -> None:
        self.sentences = sentences
        self.shown = [copy.sentence(sentence, in_a_line=in_a_line) for sentence in sentences]
        self.text = "".join(self.shown)
        self._ends = list(accumulate(map(len, self.shown)))

    def places(self, start: int, end: int) -> tuple[int, ...]:
        spans = enumerate(zip(self.shown, self._ends, strict=True))
        return tuple(
            n for n, (shown, stop) in spans if shown.strip() and stop - len(shown) < end and start < stop
        )

    def at(self, places: Sequence[int]) -> tuple[str, list[str]]:
        return " ".join(self.shown[n] for n in places), [self.sentences[n] for n in places]


def code_findings(work: Work, copy: PublicCopy, checker: Checker) -> list[Finding]:
    lines = {line.text for line in work.lines}
    found: dict[tuple[str, ...], Finding] = {}
    for prose, exposure in work.passages():
        if exposure != "internal":
            reading = Reading(sentences_of(plain(prose)), copy, in_a_line=plain(prose) in lines)
            for finding in _in_passage(work.agent, reading, exposure, copy, checker):
                found.setdefault(tuple(finding.sentences), finding)
    return list(found.values())


def _in_passage(
    agent: str, reading: Reading, exposure: Exposure, copy: PublicCopy, checker: Checker
) -> Iterator[Finding]:
    by_places: dict[tuple[int, ...], list[Fault]] = {}
    for fault in checker.faults(reading.text, exposure):
        by_places.setdefault(reading.places(fault.start, fault.end), []).append(fault)
    for places, faults in by_places.items():
        quote, sentences = reading.at(places)
        slot = SLOT.fullmatch(sentences[0]) if len(sentences) == 1 else None
        if slot and slot[1] in copy.lines and quote != slot[0]:
            continue  # the line's own author answers for it
        abouts = [fault.about for fault in faults]
        yield Finding(
            by=CODE,
            target=agent,
            quote=quote,
            sentences=sentences,
            about="internal" if "internal" in abouts or "claim" not in abouts else "claim",
            kind=next((fault.kind for fault in reversed(faults) if fault.kind != "other"), "other"),
            reason=" ".join(dict.fromkeys(fault.reason for fault in faults)),
        )


def pinned(
    by: str, objection: Objection, target: Work, works: Iterable[Work], copy: PublicCopy, sheet: Sheet
) -> Finding:
    """A line is its own author's, wherever the adversary met it."""
    finding = Finding(
        by=by, target=target.agent, quote="", sentences=[], about=objection.about, reason=objection.reason
    )
    quote = as_shown(objection.quote).replace("*", "").lstrip("#>- ")
    for work in (target, *works):
        for line in work.lines:
            if hit := _find(quote, Reading(sentences_of(line.text), copy, in_a_line=True)):
                return finding.model_copy(update={"target": work.agent, "quote": hit[0], "sentences": hit[1]})
    passages = target.passages()
    public = [s for prose, seen in passages if seen != "internal" for s in (*sentences_of(plain(prose)), " ")]
    if hit := _find(quote, Reading(public, copy)):
        return finding.model_copy(update={"quote": hit[0], "sentences": hit[1]})
    internal = internal_text(target, sheet)
    span = find_quote(internal, quote)
    return finding.model_copy(update={"quote": internal[slice(*span)]}) if span else finding


def _find(quote: str, reading: Reading) -> tuple[str, list[str]] | None:
    if not (span := find_quote(reading.text, quote)):
        return None
    places = reading.places(*span)
    # A label such as "Headline:" is not at fault, and stands over other copy too.
    return reading.at([n for n in places if not reading.sentences[n].endswith(":")] or places)


def internal_text(work: Work, sheet: Sheet) -> str:
    passages = (prose for prose, seen in work.passages() if seen == "internal")
    return " ".join(prose.spell(lambda ref: sheet.figures[ref].text) for prose in passages)


def still_stands(finding: Finding, work: Work, sheet: Sheet) -> bool:
    """Whether any of the words at fault are still in the work."""
    if not finding.sentences:
        return finding.quote in internal_text(work, sheet)
    public = (plain(prose) for prose, seen in work.passages() if seen != "internal")
    return not {s for passage in public for s in sentences_of(passage)}.isdisjoint(finding.sentences)
