"""The one call that decides, and the checks that code makes of any ruling before anything is written."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from pydantic import BaseModel

from debates.abridging import Reading
from debates.history import lineage
from debates.moves import judgement
from debates.panel import Panel
from debates.seats import CHAIR, first_seat_named
from debates.showing import show_outcome
from debates.transcript import turn_key
from debates.verdict.ruling import Kpi, Ruled, Ruling
from prose.numerals import is_printable
from prose.references import without_figures
from prose.scanner import read_quantity
from prose.segments import Cite, Prose
from prose.sentences import SENTENCE_END
from prose.units import unit_of
from provenance.naming import figure_named
from provenance.scribe import Scribe
from provenance.sheet import Sheet

Decided = TypeVar("Decided", bound=Ruled)

DECISION_TOKENS = 6_000  # twice the longest: a strategy with eight lines
MOST_VERDICT_SENTENCES = 4
QUOTATION = re.compile(r'["“„«][^"“”„«»\n]*["”“»]')


async def rule(
    panel: Panel,
    schema: type[BaseModel],
    kind: type[Decided],
    build: Callable[[str, Scribe], Decided],
    *,
    kpis: str,
    reading: Reading,
    also: Sequence[str] = (),
    faults: Callable[[Decided, Sheet], Iterable[str]] = lambda *_: (),
) -> Decided:
    """`kpis` says how many to set. `faults` are worth one more try, and not worth losing the ruling over."""
    words = panel.run.words
    decided = await judgement(
        panel,
        "decision",
        CHAIR.key,
        "decision",
        kind,
        build,
        max_tokens=DECISION_TOKENS,
        values={"ruling": words("ruling", kpis=kpis), "assumptions": words("assumptions")},
        record=reading.of(panel),
        also=[*also, words("abridged")],
        schema_on_retry=schema,  # at first it writes rows, which a schema would forbid
        review=lambda decided, scribe: [*faults(decided, scribe.register), *_faults(decided, panel.today)],
    )
    ruling = decided.decision
    await show_outcome(panel, CHAIR.key, ruling.verdict, confidence=ruling.confidence)
    return decided


class Adoption:
    """The values from the debate that the chair accepts in place of those that they dispute."""

    def __init__(self, names: Iterable[str], scribe: Scribe) -> None:
        entries = scribe.register.entries
        named = filter(None, map(scribe.find, names))
        self.refs = [ref for ref in named if ref in entries and entries[ref].supersedes]
        replaced = {
            old: new for new in self.refs for old in lineage(entries, new)[1:] if old not in self.refs
        }
        # In the plan, a replaced entry stands for the one in force. In prose it still means itself.
        self.writer, self.planner = scribe, replace(scribe, names=scribe.names | replaced)

    def call(self, computed: Mapping[str, Cite]) -> None:
        """Lets the rest of the reply use these names for figures that code worked out."""
        for scribe in (self.writer, self.planner):
            scribe.names |= {name: cite.figure for name, cite in computed.items()}

    def in_force(self, outcomes: Iterable[Cite]) -> list[str]:
        """With those that the plan computes from, which the chair accepted by using them."""
        used = [entry for cite in outcomes for entry in self.writer.register.rests_on(cite.figure)]
        return list(dict.fromkeys([*self.refs, *(entry.ref for entry in used if entry.supersedes)]))


def kpi_targets(ruling: Ruling[str], scribe: Scribe) -> list[Cite]:
    return [_kpi_target(kpi, index, scribe) for index, kpi in enumerate(ruling.kpis)]


def dissent_in(ruling: Ruling[str], panel: Panel) -> list[str]:
    """Only turns that were really spoken: the chair points at dissent, and never words it."""
    spoken = {turn.key for turn in panel.turns}
    keys = (turn_key(d.round, first_seat_named(d.seat, panel.roster_names) or "") for d in ruling.dissent)
    return [key for key in dict.fromkeys(keys) if key in spoken]


def _kpi_target(kpi: Kpi[str], index: int, scribe: Scribe) -> Cite:
    """A figure that exists, or else a threshold that the plan chooses for itself."""
    written = kpi.target.strip()
    threshold = read_quantity(written, scribe.register.language)
    if threshold and threshold.text == written and threshold.high is None and is_printable(threshold.value):
        unit = unit_of(threshold, scribe.register.currency)
        return scribe.register.plan(
            threshold.value,
            unit,
            f"kpis.{index}.target",
            f"KPI threshold: {without_figures(kpi.name, scribe.register.language)}",
        )
    return Cite(
        figure=figure_named(scribe, written, None, f"kpis: the target of {kpi.name!r} (unless one number)")
    )


def sentences_in(verdict: Prose) -> int:
    """A slogan that it quotes is part of one sentence, whatever stops the slogan holds."""

    def stand_in(quotation: re.Match[str]) -> str:
        return "N." if quotation[0][-2] in ".!?" else "N"

    words = QUOTATION.sub(stand_in, verdict.spell(lambda _: "N"))
    return sum(bool(sentence.strip()) for sentence in SENTENCE_END.split(words))


def _faults(ruled: Ruled, today: date) -> Iterator[str]:
    decision = ruled.decision
    if sentences_in(decision.verdict) > MOST_VERDICT_SENTENCES:
        yield f"The verdict has more than {MOST_VERDICT_SENTENCES} sentences."
    if not all(kpi.name for kpi in decision.kpis):
        yield "kpis: each needs a name."
    if (earliest := min(kpi.by for kpi in decision.kpis)) < today:
        yield f"kpis: {earliest} is before today, {today}."
    if len(ruled.dissent) < len(decision.dissent):
        yield "dissent: each item must name a seat and a round in which it spoke, once."
