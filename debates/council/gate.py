"""Compliance's six-point gate on one proposal. Whatever falls short of a whole answer is no answer."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from debates.council.dossier import Dossier
from debates.council.proposing import Proposal
from debates.council.seats import COMPLIANCE
from debates.council.verdicts import MILDEST_FIRST, PASS, POINTS, VETO
from debates.excerpts import excerpt
from debates.moves import Cue
from debates.panel import Panel
from debates.transcript import Note, Speech, lower_case
from prose.segments import Prose
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Few, Line, Said, Unreadable, read_json

GATE_TOKENS = 2_000  # three times a gate that faults every point
SHORTEST_QUOTE = 3  # characters: anything shorter is in every text


class PointReply(BaseModel):
    point: Annotated[Literal["permission", "claims", "offer", "audience", "platform", "rights"], lower_case]
    reason: Said
    verdict: Annotated[
        Literal["PASS", "FIX", "VETO"], BeforeValidator(lambda word: str(word).strip().upper())
    ]
    quote: Line
    remedy: Line


class GateReply(BaseModel):
    points: Few[PointReply]


class Finding(BaseModel):
    point: str
    verdict: str
    reason: Prose
    fields: list[str] = []  # where in the proposal the quote stands
    quote: Prose = Prose.of()
    remedy: Prose = Prose.of()


class Gate(BaseModel):
    proposal: str
    findings: list[Finding]

    @property
    def verdict(self) -> str:
        return max((finding.verdict for finding in self.findings), key=MILDEST_FIRST.index)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.verdict != PASS]


def gate_cue(panel: Panel, dossier: Dossier, proposal: Proposal) -> Cue[Gate]:
    return Cue(
        COMPLIANCE.key,
        "gate",
        partial(_build, panel, proposal, {}),
        GATE_TOKENS,
        values={"proposal": proposal.id},
        also=dossier.shown(),
        schema=GateReply,
        cached=len(dossier.files) > 1,
        part=proposal.id,
    )


def file_gate(dossier: Dossier, proposal: str, gate: Gate | None) -> None:
    dossier.file(proposal, f"Gate: {gate.verdict if gate else 'NO ANSWER'}")
    for fault in gate.faults if gate else ():
        dossier.file(proposal, f"{fault.verdict} on {fault.point}, for the words “", fault.quote, "”")
        dossier.file_risk(proposal, f"gate/{fault.point}", COMPLIANCE.name, fault.reason, fault.remedy)


def _build(
    panel: Panel, proposal: Proposal, vetoes: dict[str, PointReply], reply: str, scribe: Scribe
) -> Speech[Gate]:
    """`vetoes` outlasts a reply that is sent back, so that being asked again cannot lift a sound one."""
    say, points = panel.say, read_json(GateReply, reply).points
    for point in points:
        if point.verdict == VETO and point.remedy.strip() and _places(point, proposal, scribe.register):
            vetoes[point.point] = point
    points = [vetoes.get(point.point, point) for point in points]
    if sorted(point.point for point in points) != sorted(POINTS):
        raise Unreadable(f"Answer each of these points exactly once: {', '.join(POINTS)}.")
    points.sort(key=lambda point: POINTS.index(point.point))
    gate = Gate(proposal=proposal.id, findings=[_finding(point, proposal, scribe) for point in points])
    notes = [
        Note(
            label=f"{say.phrases[f'point_{finding.point}']}: {finding.verdict}",
            text=Prose.joined(" ", [in_quotes(finding.quote), finding.reason, finding.remedy]),
        )
        for finding in gate.findings
    ]
    position = say("gate_on", verdict=gate.verdict, proposal=proposal.pitch.name)
    return Speech(position=position, notes=notes, shape=gate)


def in_quotes(words: Prose) -> Prose:
    return Prose.of("“", words, "”") if words else words


def _finding(point: PointReply, proposal: Proposal, scribe: Scribe) -> Finding:
    finding = Finding(point=point.point, verdict=point.verdict, reason=scribe.prose(point.reason))
    if point.verdict == PASS:
        return finding
    if not (remedy := scribe.prose(point.remedy)):
        raise Unreadable(f"{point.point}: a {point.verdict} needs its remedy.")
    if not (found := _places(point, proposal, scribe.register)):
        raise Unreadable(
            f"{point.point}: the quote is not in the proposal {proposal.id}. If the fault is, keep your "
            "verdict, and copy the words at fault exactly from one of its lines."
        )
    quote = next(iter(found.values()))
    return finding.model_copy(update={"fields": list(found), "quote": quote, "remedy": remedy})


def _places(point: PointReply, proposal: Proposal, sheet: Sheet) -> dict[str, Prose]:
    """The quoted words, by each field of the proposal that holds them."""
    return {
        field: words
        for field, passage in proposal.pitch.passages()
        if (words := excerpt(sheet, passage, point.quote.removeprefix(f"{field}:"), SHORTEST_QUOTE))
    }
