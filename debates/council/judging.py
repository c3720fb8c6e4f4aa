"""The last move. The judge only points, at a proposal and at risks that others raised; code rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel

from debates.council.assessing import require_on_the_table
from debates.council.dossier import Dossier, Risk
from debates.council.gate import Gate
from debates.council.pitch import NEITHER, PROVEN, UNTRIED, Choice
from debates.council.proposing import Proposals
from debates.council.seats import JUDGE
from debates.council.verdicts import BEST_RULING, NO_GO
from debates.moves import Cue, all_speak, hear
from debates.panel import Panel
from debates.transcript import Note, Speech, Stage
from prose.segments import Prose
from prose.sentences import SENTENCE_END
from provenance.assumed import Confidence
from provenance.scribe import Scribe
from runs.replies import Few, Name, Said, read_json

JUDGE_TOKENS = 1_200  # four times what is asked for
GRAVEST = 3
MOST_FIGURES = 3  # in a sentence: a forecast, what it is set against, and one to spare
MOST_CAUTIOUS_FIRST = (NEITHER, PROVEN, UNTRIED)


class JudgeReply(BaseModel):
    reasons: Few[Said]
    proposal: Choice
    risks: Few[Name]
    would_go: Few[Name]
    confidence: Confidence


class Reading(BaseModel):
    """What the judge made of the dossier in one order."""

    named: str
    choice: str  # what it named, unless the gate bars that
    reasons: list[Prose]
    risks: list[Risk]
    would_go: list[Risk]  # after a refusal, those whose remedies would change its mind
    confidence: int
    faults: list[str]

    @property
    def reason(self) -> Prose:
        return Prose.joined(" ", self.reasons)


@dataclass(frozen=True)
class Ruling:
    word: str
    reading: Reading  # the one that stands
    readings: list[Reading]

    @property
    def is_split(self) -> bool:
        return len({reading.choice for reading in self.readings}) > 1


def allowed_by(gates: Mapping[str, Gate]) -> list[str]:
    return [proposal for proposal, gate in gates.items() if gate.verdict in BEST_RULING]


async def rule(panel: Panel, dossier: Dossier, proposals: Proposals, gates: Mapping[str, Gate]) -> Ruling:
    """Judges favour a place in the order, so wherever there is an order, both are judged."""
    orders = {"forward": dossier.shown(), "mirrored": dossier.shown(mirrored=True)}
    if orders["mirrored"] == orders["forward"]:
        del orders["mirrored"]
    cues = [
        Cue(
            JUDGE.key,
            "judge",
            partial(_build, panel, dossier, proposals, allowed_by(gates), order),
            JUDGE_TOKENS,
            also=shown,
            review=lambda speech: speech.shape.faults,
            schema=JudgeReply,
            cached=False,
            part=order,
        )
        for order, shown in orders.items()
    ]
    stage = Stage("ruling", "Ruling", "Judged twice, in opposite orders" if cues[1:] else "")
    held = await hear(panel, stage, cues, Reading, quorum=all_speak, on_record=False)
    readings = [turn.shape for turn in held.turns]
    stands = min(
        readings, key=lambda r: (MOST_CAUTIOUS_FIRST.index(r.choice), r.named != r.choice, r.confidence)
    )
    word = NO_GO if stands.choice == NEITHER else BEST_RULING[gates[stands.choice].verdict]
    return Ruling(word, stands, readings)


def _build(
    panel: Panel,
    dossier: Dossier,
    proposals: Proposals,
    allowed: list[str],
    order: str,
    text: str,
    scribe: Scribe,
) -> Speech[Reading]:
    say, reply, faults = panel.say, read_json(JudgeReply, text), []
    require_on_the_table(reply.proposal, proposals)
    choice = reply.proposal if reply.proposal in allowed else NEITHER
    if choice != reply.proposal:
        faults.append(f"The gate bars {reply.proposal}. Choose from: {', '.join([*allowed, NEITHER])}.")

    relevant = {key: risk for key, risk in dossier.risks.items() if choice in (risk.proposal, NEITHER)}
    picked = _ids_among(relevant, reply.risks)
    if len(picked) < GRAVEST:
        faults.append(f"risks must be {GRAVEST} different ids from: {', '.join(relevant)}.")
    # The referees' risks were filed last, and are the first to fill a gap.
    risks = [relevant[key] for key in dict.fromkeys([*picked, *reversed(relevant)])][:GRAVEST]

    sentences = [sentence for reason in reply.reasons for sentence in SENTENCE_END.split(reason)]
    if own := [sentence for sentence in sentences if _brings_a_number(sentence, scribe)]:
        faults.append(f"You may bring in no number of your own, in digits or words, as here: {' '.join(own)}")
    reasons = [scribe.prose(sentence) for sentence in sentences if sentence not in own]
    if any(len(reason.cited()) > MOST_FIGURES for reason in reasons):
        faults.append(f"A sentence may hold at most {MOST_FIGURES} figures. Keep those that decide it.")
    if not sentences:
        faults.append("Give your reasons.")

    reading = Reading(
        named=reply.proposal,
        choice=choice,
        reasons=(reasons or [say("no_reasons")]) if choice == reply.proposal else [say("barred_choice")],
        risks=risks,
        would_go=_would_go(dossier, reply, risks),
        confidence=reply.confidence,
        faults=faults,
    )
    return Speech(
        position=say("spend_nothing")
        if choice == NEITHER
        else say("picks", name=proposals[choice].pitch.name),
        reasoning=reading.reason,
        confidence=reply.confidence,
        notes=[
            *(Note(label=say.phrases["risk"], text=risk.risk) for risk in risks),
            Note(label=say.phrases["order"], text=say(f"order_{order}")),
        ],
        shape=reading,
    )


def _ids_among(risks: Mapping[str, Risk], names: list[str]) -> list[str]:
    return list(dict.fromkeys(key for name in names if (key := name.strip().lower()) in risks))


def _would_go(dossier: Dossier, reply: JudgeReply, gravest: list[Risk]) -> list[Risk]:
    """All of one proposal, which is the one that came closest."""
    if reply.proposal != NEITHER:
        return []
    named = [dossier.risks[key] for key in _ids_among(dossier.risks, reply.would_go)] or gravest
    return [risk for risk in named if risk.proposal == named[0].proposal][:GRAVEST]


def _brings_a_number(sentence: str, scribe: Scribe) -> bool:
    trial = replace(scribe, register=scribe.register.fork(), faults=[])
    trial.prose(sentence)
    return len(trial.register.entries) > len(scribe.register.entries)
