"""Wording that a run did not let through, and where its document may repeat it all the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from debates.council.vetoes import vetoed_quotes
from departments.agents import AGENTS
from departments.package import Today
from departments.records import package_of, today_of
from exports.editions import Edition
from prose.claims import find_phrases
from prose.segments import prose_in
from provenance.sheet import Sheet


@dataclass(frozen=True)
class Withheld:
    sheet: Sheet
    phrases: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()  # those that nothing else has checked

    def is_in(self, anything: Any) -> bool:
        if not self.phrases:
            return False
        text = "\n".join(map(self.sheet.unmarked, prose_in(anything)))
        return bool(find_phrases(text, self.phrases, self.sheet.language))


def withheld_in(edition: Edition) -> Withheld:
    sheet = edition.sheet
    if edition.run.format == "council":
        vetoed = (sheet.unmarked(quote) for quote in vetoed_quotes(edition.result) if quote)
        return Withheld(sheet, tuple(vetoed), ("verdict", "next_steps"))
    if edition.run.format == "campaign" and (package := package_of(edition.run)):
        today = today_of(edition.run, package, sheet)
        cleared = "\n".join(clearance.wording for clearance in today.cleared.values())
        phrases = (p for p in _at_issue(today, sheet) if p and not find_phrases(cleared, [p], sheet.language))
        internal = (key for key, agent in AGENTS.items() if agent.exposure == "internal")
        return Withheld(sheet, tuple(phrases), (*internal, "register"))
    return Withheld(sheet)


def _at_issue(today: Today, sheet: Sheet) -> Iterator[str]:
    registers = today.package.registers
    for claim in registers.claims:
        yield sheet.unmarked(claim.text)
        yield from registers.banned_for(claim.ref)
    for point in today.package.points:
        decided = today.decided.get(point.ref)
        if point.finding and not (decided and decided.keeps_wording):
            yield from point.finding.shown
