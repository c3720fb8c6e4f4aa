"""Hearing what members have put to a panel since its last break."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from debates.rows import store_remarks
from debates.seats import MEMBER
from debates.transcript import Note, Turn
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.scribe import Scribe
from provenance.supplying import CERTAIN
from runs.context import RunContext
from runs.models import Remark, Run
from runs.prompts import quoted

if TYPE_CHECKING:
    from debates.panel import Panel

FLOOR_CLOSED = "floor.closed"
STAGE = "Put to the panel"
RemarkTurn = Turn[Remark.Kind]


async def invite_remarks(run: RunContext, next_phase: str) -> None:
    question = f"The panel is waiting before its next part: {next_phase}. Have you a question for it?"
    await run.invite(f"before {next_phase}", Remark.Kind.QUESTION, question)


async def close_floor(run: RunContext) -> None:
    """Under the run's lock, like a new remark: so each is either refused or read by the step after this."""
    await run.announce(FLOOR_CLOSED, "floor_closed")


async def take_remarks(panel: "Panel", next_phase: str) -> None:
    def unheard(run: Run) -> list[Remark]:
        put = run.remarks.filter(kind__in=(Remark.Kind.QUESTION, Remark.Kind.FACT), turn=None)
        return list(put.exclude(text="").select_related("author"))

    async def enter() -> list[RemarkTurn]:
        number = panel.rounds[-1].number if panel.rounds else 0
        return [remark_turn(panel, remark, number, STAGE) for remark in await panel.run.transact(unheard)]

    store = partial(store_remarks, panel.register)
    if turns := await panel.desk.step(f"remarks.{next_phase}", list[RemarkTurn], enter, store=store):
        panel.remarks += turns
        # With no author: a vendor has no need of anybody's address.
        lines = (f"{turn.shape.label}: {with_references(panel.register, turn.position)}" for turn in turns)
        panel.record.append(panel.run.words("remarks", remarks=quoted("put_to_the_panel", "\n".join(lines))))


def remark_turn(panel: "Panel", remark: Remark, number: int, stage: str) -> RemarkTurn:
    """A fact's numbers are supplied, on their author's word. A question's are only raised."""
    say, key, author = panel.say, f"remark.{remark.pk}", remark.author.email
    voice = replace(say.voice(Origin.DEBATED, turn=key), basis=say.phrases["guess_by_member"])
    if remark.kind == Remark.Kind.FACT:
        voice = say.fact_voice(say.phrases["told_to_panel"], author, remark.created_at.date())
        voice = replace(voice, remark=remark.pk, confidence=CERTAIN)
    scribe = Scribe(panel.register, voice)
    return RemarkTurn(
        key=key,
        round=number,
        stage=stage,
        seat=MEMBER,
        name=author,
        position=scribe.prose(remark.text),
        notes=[Note(label=say.phrases["source"], text=scribe.prose(remark.source))] if remark.source else [],
        shape=Remark.Kind(remark.kind),
    )
