"""Hearing what members have put to a panel since its last break."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from accounts import prepared
from debates.rows import store_remarks
from debates.seats import MEMBER
from debates.transcript import Note, Turn
from prose.segments import Prose
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.scribe import Scribe
from provenance.supplying import CERTAIN
from runs.context import RunContext
from runs.models import Remark, Run, Step
from runs.prompts import quoted

if TYPE_CHECKING:
    from debates.panel import Panel

FLOOR_CLOSED = "floor.closed"
STAGE = "Put to the panel"
HEARD_BETWEEN_ROUNDS = (Remark.Kind.QUESTION, Remark.Kind.FACT)
# Braces would make a reference of a member's words, and code would print its own value in place of theirs.
NO_REFERENCES = str.maketrans("{}", "()")
RemarkTurn = Turn[Remark.Kind]


async def invite_remarks(run: RunContext, next_phase: str) -> None:
    question = f"Next: {next_phase}. Have you a question for the panel before it goes on?"
    await run.invite(f"before {next_phase}", Remark.Kind.QUESTION, question)


async def close_floor(run: RunContext) -> None:
    """Under the run's lock, like a new remark: so each is either refused or read by the step after this."""
    await run.announce(FLOOR_CLOSED, "floor_closed")


def floor_is_open(run: Run) -> bool:
    return not run.concluded and not Step.objects.filter(run=run, key=FLOOR_CLOSED).exists()


async def take_remarks(panel: "Panel", next_phase: str) -> None:
    def unheard(run: Run) -> list[Remark]:
        if not prepared.execute("SELECT 1 FROM runs_remark WHERE run_id = %s LIMIT 1", [run.id]):
            return []  # as for most runs, which are spared building the query below
        put = run.remarks.filter(kind__in=HEARD_BETWEEN_ROUNDS, turn=None)
        return list(put.exclude(text="").select_related("author"))

    async def enter() -> list[RemarkTurn]:
        number = panel.rounds[-1].number if panel.rounds else 0
        return [remark_turn(panel, remark, number, STAGE) for remark in await panel.run.transact(unheard)]

    store = partial(store_remarks, panel.register)
    if turns := await panel.desk.step(f"remarks.{next_phase}", list[RemarkTurn], enter, store=store):
        panel.remarks += turns
        lines = "\n".join(_for_prompt(panel, turn) for turn in turns)
        panel.record.append(panel.run.words("remarks", remarks=quoted("put_to_the_panel", lines)))


def _for_prompt(panel: "Panel", turn: RemarkTurn) -> str:
    """On one line, so that a question cannot pass for a fact. With no author: a vendor needs no address."""
    sources = (Prose.of(" (Source: ", note.text, ")") for note in turn.notes)
    said = with_references(panel.register, Prose.of(turn.position, *sources))
    return f"{turn.shape.label}: {' '.join(said.split())}"


def remark_turn(panel: "Panel", remark: Remark, number: int, stage: str) -> RemarkTurn:
    """A fact's numbers are supplied, on their author's word. A question's are only raised."""
    say, key, text = panel.say, f"remark.{remark.pk}", remark.text.translate(NO_REFERENCES)
    if remark.kind == Remark.Kind.FACT:
        position, source = _enter_fact(panel, remark, text)
        notes = [Note(label=say.phrases["source"], text=source)]
    else:
        voice = replace(say.voice(Origin.DEBATED, turn=key), basis=say.phrases["guess_by_member"])
        position, notes = Scribe(panel.register, voice).prose(text), []
    return RemarkTurn(
        key=key,
        round=number,
        stage=stage,
        seat=MEMBER,
        name=remark.author.email,
        position=position,
        notes=notes,
        shape=Remark.Kind(remark.kind),
    )


def _enter_fact(panel: "Panel", remark: Remark, text: str) -> tuple[Prose, Prose]:
    """Its words and its source. Each entry's basis is scanned too, since a source may hold a number."""
    entries, source = panel.register.entries, remark.source.translate(NO_REFERENCES)
    voice = panel.say.fact_voice(source, remark.author.email, remark.created_at.date())
    scribe = Scribe(panel.register, replace(voice, remark=remark.pk, confidence=CERTAIN))

    def minted() -> list[str]:
        return [ref for ref, entry in entries.items() if entry.remark == remark.pk]

    said = scribe.prose(text), scribe.prose(source, next(iter(minted()), None))
    for ref in minted():
        entries[ref] = entries[ref].model_copy(update={"basis": scribe.prose(voice.basis, ref)})
    return said
