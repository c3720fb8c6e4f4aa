"""A finished debate, as a document and as the `result` of its run's JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from debates.delivering import bullets, debate_document, gap, section
from debates.judged.baseline import Baseline
from debates.judged.cast import ANSWERER, JUDGE, OPPONENT, PROPONENT, Bout
from debates.judged.concluding import Concluded
from debates.judged.tally import NO_CLEAR_WINNER, TOP_EVIDENCE, TOP_LOGIC, TOP_NOVELTY, Tally
from debates.panel import Panel
from debates.transcript import AnyTurn
from exports.document import (
    Block,
    Callout,
    Document,
    Fold,
    Heading,
    Notice,
    Paragraph,
    Quote,
    Table,
    row,
    stacked,
)
from prose.segments import Prose


@dataclass(frozen=True)
class Judged:
    panel: Panel
    bouts: Sequence[Bout]
    tally: Tally
    conclusion: Concluded
    baseline: Baseline | None


def judged_result(judged: Judged) -> dict[str, Any]:
    """It names no model, since the judge is shown it in a follow-up."""
    panel, tally, baseline = judged.panel, judged.tally, judged.baseline
    return {
        "motion": panel.readings["motion"],
        "outcome": tally.outcome,
        "totals": {seat: tally.total(seat) for seat in panel.roster},
        "possible": tally.possible,
        "margin": tally.margin,
        "scores": tally.scores,
        "conclusion": judged.conclusion.model_dump(exclude={"outcome"}),
        "baseline": baseline and {"outcome": baseline.outcome, **vars(baseline)},
    }


def judged_document(judged: Judged) -> Document:
    panel, say = judged.panel, judged.panel.say
    sections = [
        section(say, "conclusion", _conclusion(judged)),
        section(say, "cases", _cases(judged)),
        section(say, "scores", _scores(judged)),
        section(say, "baseline", _baseline(judged)),
        section(say, "transcript", (_round(panel, bout) for bout in judged.bouts)),
    ]
    gaps = ["baseline"] if panel.run.options["baseline"] and not judged.baseline else []
    title = panel.readings["motion"]
    notices = [Notice(kind="caution", text=say("unverified")), *_kinship(panel)]
    return debate_document(panel, title, sections, judge=JUDGE.key, gaps=gaps, notices=notices)


def _conclusion(judged: Judged) -> Iterator[Block]:
    say, tally, conclusion = judged.panel.say, judged.tally, judged.conclusion
    totals = {side.key: str(tally.total(side.key)) for side in (PROPONENT, OPPONENT)}
    standing = say("standing", possible=str(tally.possible), **totals)
    if tally.outcome == NO_CLEAR_WINNER:
        standing = Prose.of(standing, " ", say("too_close"))
    ruling = Paragraph(lead=say(f"outcome_{tally.outcome}"), text=standing)
    yield Callout(tone="verdict", paragraphs=[ruling, Paragraph(text=say(f"leans_{conclusion.leans}"))])
    yield Paragraph(text=conclusion.answer)
    yield Paragraph(lead=say("turned_on"), text=conclusion.turned_on)
    if unsettled := list(filter(None, conclusion.unsettled)):
        yield from (Heading(text=say("unsettled")), bullets(unsettled))


def _cases(judged: Judged) -> Iterator[Block]:
    say = judged.panel.say
    yield from (Heading(text=say("best_for")), Paragraph(text=judged.conclusion.best_for))
    yield from (Heading(text=say("best_against")), Paragraph(text=judged.conclusion.best_against))


def _scores(judged: Judged) -> Iterator[Block]:
    panel, say, tally = judged.panel, judged.panel.say, judged.tally
    points = {(score.stage, score.seat): str(score.total) for score in tally.scores}
    yield Table(
        headers=row(say("round"), *panel.roster_names.values()),
        rows=[row(_title(panel, b), *(points[b.key, seat] for seat in panel.roster)) for b in judged.bouts],
        total=row(say("total"), *(str(tally.total(seat)) for seat in panel.roster)),
    )
    tops = {"logic": str(TOP_LOGIC), "evidence": str(TOP_EVIDENCE), "novelty": str(TOP_NOVELTY)}
    yield Paragraph(text=say("scale", margin=str(tally.margin), **tops))
    titles = {bout.key: _title(panel, bout) for bout in judged.bouts}
    for score in tally.scores:
        if score.concession:
            seat, when = panel.names[score.seat], titles[score.stage]
            by = say("conceded", seat=seat, round=when, points=str(score.penalty))
            yield Quote(text=score.concession, by=by)


def _baseline(judged: Judged) -> Iterator[Block]:
    say, baseline = judged.panel.say, judged.baseline
    if not baseline:
        yield from [gap(say)] * judged.panel.run.options["baseline"]
        return
    yield Paragraph(lead=say(f"baseline_{baseline.outcome}"), text=say("baseline_method"))
    yield Quote(text=baseline.answer, by=say("single_by", model=judged.panel.model_of(ANSWERER.key).name))
    yield Table(
        headers=row(say("order"), say("preferred"), say("why")),
        rows=[
            row(say(f"first_{reading.shown_first}"), say(f"preferred_{reading.preferred}"), reading.reason)
            for reading in baseline.readings
        ],
    )


def _title(panel: Panel, bout: Bout) -> Prose:
    return panel.say(f"round_{bout.kind}", number=str(bout.number))


def _round(panel: Panel, bout: Bout) -> Fold:
    turns = (turn for turn in panel.turns if turn.stage == bout.title)
    return Fold(summary=_title(panel, bout), blocks=list(map(_turn, turns)))


def _turn(turn: AnyTurn) -> Quote:
    """A quotation, so that no what-if changes what was said."""
    notes = (Prose.of(note.label, ": ", note.text) for note in turn.notes)
    said = stacked(turn.position, turn.reasoning, turn.challenge, *notes)
    return Quote(text=said, by=Prose.of(turn.name), voice="chair" if turn.seat == JUDGE.key else "speaker")


def _kinship(panel: Panel) -> Iterator[Notice]:
    """Kin to some debaters only. Any debate's document says so when the judge is kin to them all."""
    family = panel.model_of(JUDGE.key).family
    kin = [name for seat, name in panel.roster_names.items() if panel.model_of(seat).family == family]
    if 0 < len(kin) < len(panel.roster):
        yield Notice(kind="same_family", text=panel.say("judge_is_kin", seats=", ".join(kin)))
