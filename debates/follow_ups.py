"""Answering a question about a finished debate, from what was stored of it and not by running it again."""

import json
from functools import partial
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from accounts.models import Member
from debates import models
from debates.moves import judgement
from debates.panel import Panel
from debates.remarks import RemarkTurn, remark_turn
from debates.rows import store_remarks, store_turn
from debates.seats import Seat
from debates.transcript import AnyTurn
from exports.wording import Wording
from prose.segments import Prose, replace_prose
from provenance.desk import Desk
from provenance.listing import as_reference, with_references
from provenance.register import Minted
from provenance.rows import load_sheet
from provenance.scribe import Scribe
from runs.context import RunContext
from runs.models import Remark, Run, Step
from runs.prompts import quoted

MINUTES = "minutes"
STAGE = "Follow-up"
ANSWER_TOKENS = 1_200  # three times the answer that is asked for


class Minutes(BaseModel):
    """All that a panel needs to sit again."""

    language: str
    currency: str
    brief_names: frozenset[tuple[str, str]]
    phrases: dict[str, str]
    seats: list[Seat]  # those who took part, the spokesperson first
    record: list[str]
    last_round: int

    @property
    def names(self) -> dict[str, str]:
        return {seat.key: seat.name for seat in self.seats}


async def keep_minutes(panel: Panel, result: dict[str, Any]) -> None:
    register = panel.register
    delivered = replace_prose(
        to_jsonable_python(result),
        partial(with_references, register),
        lambda cite: as_reference(register, cite.figure),
    )
    took_part = dict.fromkeys([panel.spokesperson, *(turn.seat for turn in panel.turns), *panel.judges])
    outcome = json.dumps(delivered, ensure_ascii=False)

    async def write() -> Minutes:
        anonymous = await panel.run.transact(lambda _: _without_addresses(outcome))
        return Minutes(
            language=register.language,
            currency=register.currency,
            brief_names=register.brief_names,
            phrases=dict(panel.say.phrases),
            seats=[panel.seats[seat] for seat in took_part],
            record=[*panel.record, quoted("delivered", anonymous)],
            last_round=panel.rounds[-1].number if panel.rounds else 0,
        )

    await panel.run.step(MINUTES, Minutes, write, inputs=[panel.record, outcome])


def _without_addresses(text: str) -> str:
    """A result may quote an entry, which names whoever supplied it."""
    for address in Member.objects.values_list("user__email", flat=True):
        text = text.replace(address, "a member")
    return text


def minutes_of(run: Run) -> Minutes | None:
    kept = Step.objects.filter(run=run, key=MINUTES).order_by("pk").last()
    return Minutes.model_validate_json(kept.output) if kept else None


async def answer_follow_up(run: RunContext) -> None:
    minutes, remark, earlier = await run.transact(_read)
    panel = await _reconvene(run, minutes)
    seat = panel.seats[remark.seat]
    asked = await _put(panel, remark, minutes.last_round)
    question = with_references(panel.register, asked.position)

    def build(reply: str, scribe: Scribe) -> AnyTurn:
        return AnyTurn(
            key=f"{asked.key}.answer",
            round=asked.round,
            stage=STAGE,
            seat=seat.key,
            name=seat.name,
            position=Prose.of(),
            reasoning=scribe.prose(reply),
            shape=None,
        )

    await judgement(
        panel,
        f"follow_up.{remark.pk}",
        seat.key,
        "follow_up",
        AnyTurn,
        build,
        max_tokens=ANSWER_TOKENS,
        values={"seat": seat.name, "question": quoted("question", question)},
        also=[quoted("earlier_follow_ups", _spelled(panel, earlier))] if earlier else [],
        store=partial(store_turn, panel.register, panel.names),
    )


def _read(run: Run) -> tuple[Minutes, Remark, list[models.Turn]]:
    remark = run.remarks.select_related("author").latest("pk")
    earlier = models.Turn.objects.filter(run=run, stage=STAGE).exclude(remark=remark)
    minutes = minutes_of(run)
    assert minutes  # or the follow-up would have been refused
    return minutes, remark, list(earlier)


async def _reconvene(run: RunContext, minutes: Minutes) -> Panel:
    desk = await Desk.open(run, minutes.language, minutes.currency)
    sheet = await run.transact(lambda row: load_sheet(row.id))
    desk.register.keep(Minted(figures=list(sheet.figures.values()), entries=list(sheet.entries.values())))
    desk.register.brief_names = minutes.brief_names
    return Panel(
        run,
        desk,
        Wording(minutes.language, minutes.phrases),
        today=await run.today(),
        phases=(),
        seats={seat.key: seat for seat in minutes.seats},
        roster=[],
        spokesperson=minutes.seats[0].key,
        record=minutes.record,
    )


async def _put(panel: Panel, remark: Remark, number: int) -> RemarkTurn:
    async def enter() -> list[RemarkTurn]:
        return [remark_turn(panel, remark, number, STAGE)]

    store = partial(store_remarks, panel.register)
    return (await panel.desk.step(f"remark.{remark.pk}", list[RemarkTurn], enter, store=store))[0]


def _spelled(panel: Panel, turns: list[models.Turn]) -> str:
    lines = []
    for turn in turns:
        speaker, said = ("Question", turn.position) if turn.remark_id else (turn.name, turn.reasoning)
        words = with_references(panel.register, Prose.model_validate(said)).split()
        lines.append(f"{speaker}: {' '.join(words)}")
    return "\n".join(lines)
