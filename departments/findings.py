"""Findings, each pinned by code to the very sentences at fault."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from departments.agents import Exposure
from departments.checking import About, Checker, Fault
from departments.public_copy import PublicCopy
from departments.reading import Reading
from departments.work import Work
from prose.claims import ClaimKind

CODE = "code"
ENDS_A_SENTENCE = tuple(".!?")


class Finding(BaseModel):
    by: str
    target: str
    quote: str  # as it would be read; empty if an adversary's quote is not in the work
    sentences: list[str]  # as they are written, where they are public: these are what is withheld
    shown: list[str] = []  # the same, as they would be read
    about: About
    kind: ClaimKind | Literal["other"] = "other"
    reason: str

    @property
    def is_public_claim(self) -> bool:
        return self.about == "claim" and bool(self.sentences)


def code_findings(work: Work, copy: PublicCopy, checker: Checker) -> list[Finding]:
    found: dict[tuple[str, ...], Finding] = {}
    for reading in Reading.all_of(work, copy):
        for finding in _findings(work.agent, reading, _faults(reading, checker), checker):
            found.setdefault(tuple(finding.sentences), finding)
    return list(found.values())


def _faults(reading: Reading, checker: Checker) -> Iterator[Fault]:
    """A reader runs on from a lead-in, a cell or an item to the next, so wording cannot hide in the gap."""

    def within(start: int, end: int, exposure: Exposure) -> Iterator[Fault]:
        text = reading.text[start:end]
        return (fault.moved(start) for fault in checker.in_passage(text, exposure))

    yield from checker.barred(reading.text)
    for passage in reading.passages:
        yield from within(*passage)
    for first, second in pairwise(reading.passages):
        before, after = (reading.text[passage.start : passage.end] for passage in (first, second))
        if first.exposure == second.exposure == "public" and _runs_on(before, after):
            yield from (fault.moved(first.start) for fault in checker.across(before, after))


def _runs_on(before: str, after: str) -> bool:
    is_a_sentence = after[0].isupper() and after.endswith(ENDS_A_SENTENCE)
    return not (before.endswith(ENDS_A_SENTENCE) or is_a_sentence)


def _findings(agent: str, reading: Reading, faults: Iterable[Fault], checker: Checker) -> Iterator[Finding]:
    by_places: dict[Sequence[int], list[Fault]] = {}
    for fault in sorted(faults, key=lambda fault: fault.start):
        by_places.setdefault(reading.places(fault.start, fault.end), []).append(fault)
    for places, together in by_places.items():
        quoted = reading.at(places)
        if reading.is_one_line(places) and checker.faults(quoted["quote"]):
            continue  # the line's own author answers for it
        abouts = [fault.about for fault in together]
        yield Finding(
            by=CODE,
            target=agent,
            about="internal" if "internal" in abouts or "claim" not in abouts else "claim",
            kind=next((fault.kind for fault in reversed(together) if fault.kind != "other"), "other"),
            reason=" ".join(dict.fromkeys(fault.reason for fault in together)),
            **quoted,
        )
