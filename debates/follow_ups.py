"""Answering a question about a finished debate, from what was stored of it and not by running it again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from debates import models
from debates.minutes import Minutes, minutes_of
from debates.moves import judgement
from debates.panel import Panel
from debates.remarks import RemarkTurn, remark_turn
from debates.rows import store_remarks, store_turn
from debates.transcript import AnyTurn, Speech
from exports.wording import Wording
from prose.segments import Prose
from provenance.desk import Desk
from provenance.listing import with_references
from provenance.register import Minted
from provenance.rows import load_sheet
from provenance.scribe import Scribe
from runs.context import RunContext
from runs.models import Remark, Run
from runs.prompts import quoted
from runs.replies import Unreadable

STAGE = "Follow-up"
ANSWER_TOKENS = 1_200  # three times the answer that is asked for


# Makes a speech of a reply, given what its format kept in the minutes.
Reader = Callable[[Wording, dict[str, Any], Scribe, str], Speech[None]]


def as_written(say: Wording, kept: dict[str, Any], scribe: Scribe, reply: str) -> Speech[None]:
    return Speech(position=Prose.of(), reasoning=scribe.prose(reply), shape=None)


async def answer_follow_up(read: Reader, run: RunContext) -> None:
    minutes, remark, earlier = await run.transact(_read)
    panel = await _reconvene(run, minutes)
    seat = panel.seats[remark.seat]
    asked = await _put(panel, remark, minutes.last_round)
    question = with_references(panel.register, asked.position)

    def build(reply: str, scribe: Scribe) -> AnyTurn:
        speech = read(panel.say, minutes.kept, scribe, reply)
        if not speech.reasoning:
            raise Unreadable("It says nothing.")
        return AnyTurn(
            key=f"{asked.key}.answer",
            round=asked.round,
            stage=STAGE,
            seat=seat.key,
            name=seat.name,
            **dict(speech),
        )

    await judgement(
        panel,
        f"follow_up.{remark.pk}",
        seat.key,
        "follow_up",
        AnyTurn,
        build,
        max_tokens=ANSWER_TOKENS,
        values={
            "seat": seat.name,
            "mandate": seat.mandate and panel.mandate_of(seat.key),
            "question": quoted("question", question),
        },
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
