"""The first move: a proven play and an untried one, each written blind to the other."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import Any

from pydantic import BaseModel

from debates.council.costing import (
    Costing,
    assume_learning_threshold,
    cost,
    delivery_checks,
    kill_checks,
    target_checks,
)
from debates.council.dossier import Dossier
from debates.council.pitch import CARD_FIELDS, PROVEN, UNTRIED, Pitch
from debates.council.seats import INNOVATOR, STRATEGIST
from debates.moves import Cue, Failures, all_speak, hear
from debates.panel import Panel
from debates.transcript import Note, Speech, Stage
from exports.document import Check
from prose.segments import Cite, Prose
from provenance.listing import as_reference, listing
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Unreadable, read_json

PROPOSERS = {PROVEN: STRATEGIST, UNTRIED: INNOVATOR}
STAGE = Stage("propose", "Proposals", "Blind: no seat has heard another")
PROPOSAL_TOKENS = 4_500  # twice a proposal with all its placements and assumptions
LATEST_START = timedelta(days=730)  # later than this is a slip in the year


class Proposal(BaseModel):
    id: str
    pitch: Pitch[Prose]
    costing: Costing
    entries: list[str]  # its own assumptions
    delivery: list[Check]
    returns: list[Check]
    faults: list[str]

    def can_deliver(self, sheet: Sheet) -> bool:
        return all(check.holds(sheet) for check in self.delivery)


Proposals = dict[str, Proposal]  # by id


async def propose(panel: Panel, dossier: Dossier) -> Proposals:
    threshold = await assume_learning_threshold(panel)
    cues = [
        Cue(
            seat.key,
            "propose",
            partial(_build, panel, proposal, threshold),
            PROPOSAL_TOKENS,
            values={
                "seat": seat.name,
                "mandate": panel.mandate_of(seat.key),
                "threshold": as_reference(panel.register, threshold.figure),
                "assumptions": panel.run.words("assumptions"),
            },
            review=lambda speech: speech.shape.faults,
            schema=Pitch[str],
            cached=INNOVATOR.key in panel.roster,
        )
        for proposal, seat in PROPOSERS.items()
        if seat.key in panel.roster
    ]
    held = await hear(panel, STAGE, cues, Proposal, quorum=_one_proposes, on_record=False)
    for turn in held.turns:
        _file(panel, dossier, turn.shape)
    return {turn.shape.id: turn.shape for turn in held.turns}


def _one_proposes(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    if len(failures) == len(cues):
        all_speak(cues, failures)


def _build(panel: Panel, proposal: str, threshold: Cite, reply: str, scribe: Scribe) -> Speech[Proposal]:
    say, sheet, written = panel.say, scribe.register, read_json(Pitch[str], reply)
    asides = chain(written.worry, *written.to_confirm)  # a model iterates as (field, value)
    if blank := [field for field, text in (*written.passages(), *asides) if not text.strip()]:
        raise Unreadable(f"These may not be empty: {', '.join(blank)}.")
    if not panel.today <= written.starts <= panel.today + LATEST_START:
        raise Unreadable(f"starts must be today, {panel.today}, or within two years of it.")
    if not written.starts < written.kill_on <= written.ends:
        raise Unreadable(f"kill_on must fall after starts, and no later than {written.ends}.")
    entries = scribe.assume(written.assumptions)
    costing = cost(written, proposal, panel.budget, scribe)
    pitch = scribe.shape(written, Pitch[Prose])
    delivery, kills = (
        list(delivery_checks(say, pitch, costing, threshold)),
        kill_checks(say, pitch.name, costing),
    )
    faults = [
        f"{sheet.spell(c.if_fails)} Move that threshold or kill_on, not the rates."
        for c in kills
        if not c.holds(sheet)
    ]
    forecast = say(
        "forecast_line",
        spend=costing.spend,
        conversions=costing.conversions,
        cpa=costing.cpa,
        mer=costing.mer,
    )
    shown = {field: getattr(pitch, field) for field in ("target_audience", "offer", "headline", "tracking")}
    return Speech(
        position=Prose.of(pitch.name, ": ", pitch.play),
        reasoning=pitch.why,
        confidence=pitch.confidence,
        notes=[
            *(Note(label=say.phrases[field], text=text) for field, text in shown.items()),
            Note(
                label=say.phrases["channels"], text=Prose.joined("; ", (p.channel for p in pitch.placements))
            ),
            Note(label=say.phrases["forecast"], text=forecast),
        ],
        shape=Proposal(
            id=proposal,
            pitch=pitch,
            costing=costing,
            entries=entries,
            delivery=delivery,
            returns=[*target_checks(say, pitch.name, costing), *kills],
            faults=faults,
        ),
    )


def _file(panel: Panel, dossier: Dossier, proposal: Proposal) -> None:
    pitch, sheet, seat = proposal.pitch, panel.register, PROPOSERS[proposal.id]
    file = partial(dossier.file, proposal.id)
    for field in ("name", "why", *CARD_FIELDS):
        file(f"{field}: ", getattr(pitch, field))
    for step in pitch.to_do:
        file("to_do: ", step)
    for line in _money_lines(proposal):
        file(line)
    for assumed in listing(sheet, proposal.entries).splitlines():
        file(assumed)
    for check in (*proposal.delivery, *proposal.returns):
        file(
            f"Code's check, {'met' if check.holds(sheet) else 'NOT MET'}: ",
            check.says,
            ". ",
            check.finding(sheet),
        )
    dossier.file_risk(proposal.id, seat.key, seat.name, pitch.worry.risk, pitch.worry.remedy)


def _money_lines(proposal: Proposal) -> Iterator[Prose]:
    pitch, costing = proposal.pitch, proposal.costing
    yield Prose.of(f"flight: {pitch.starts} to {pitch.ends}, with the kill date on {pitch.kill_on}")
    for placement, buy in zip(pitch.placements, costing.buys, strict=True):
        yield Prose.of(
            *("channel: ", placement.channel, "; spends ", buy.amount, f"; {placement.bid} bid"),
            Prose.of("; ad sets: ", buy.ad_sets) if buy.ad_sets else "",
            *("; buys ", placement.event, " at ", buy.cost_per_event, "; conversions: ", buy.conversions),
        )
    yield Prose.of(
        *("spend: ", costing.spend, ", of which production and fees ", costing.production),
        *("; held back: ", costing.held_back, "; expected conversions: ", costing.conversions),
        *("; CPA ", costing.cpa, "; MER ", costing.mer),
    )
