"""What a member can say to a panel. Each is called inside the actor's tenant."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.actors import Actor, record
from accounts.errors import Refused
from briefs.reading import tidy_remark
from debates.formats import debates
from debates.minutes import minutes_of
from debates.remarks import HEARD_BETWEEN_ROUNDS, floor_is_open
from debates.seats import seat_called
from runs.actions import add_remark, carry_on, run_for
from runs.models import Remark, Run, Status

# Every later call reads each one again, and pays for it.
MOST_REMARKS = 20
MOST_FOLLOW_UPS = 20
LONGEST_SOURCE = 200  # it is printed on the card of each of its fact's figures


def put_to_panel(
    actor: Actor, run_id: UUID | str, text: str, *, is_fact: bool = False, source: str = ""
) -> Remark:
    """The panel hears it at its next break. A run that waits or has stopped is not set going by it."""
    run = _debate_for(actor, run_id)
    if not floor_is_open(run):
        when = "Ask" if run.concluded else "Once the run is done, ask"
        raise Refused(f"The panel has closed its floor, and would not hear this. {when} a follow-up instead.")
    kind = Remark.Kind.FACT if is_fact else Remark.Kind.QUESTION
    text, source = tidy_remark(text, f"The {kind}"), " ".join(source.split())
    if is_fact and not source:
        raise Refused("A fact needs its source: say where it comes from.")
    if source and not is_fact:
        raise Refused("Only a fact has a source. Put this as a fact, or leave the source out.")
    source = source and tidy_remark(source, "The source", LONGEST_SOURCE)
    _require_room(run.remarks.filter(kind__in=HEARD_BETWEEN_ROUNDS), MOST_REMARKS, "questions and facts")
    record(actor, f"run.{kind}_put", run)
    return add_remark(actor, run, kind, text, source=source)


def ask_follow_up(actor: Actor, run_id: UUID | str, text: str, seat: str = "") -> Remark:
    """Sets the run going for one answer: from `seat`, or else from its spokesperson."""
    run = _debate_for(actor, run_id)
    if run.status != Status.DONE:
        raise Refused(_why_not_yet(run))
    if not (minutes := minutes_of(run)):
        raise Refused("This run kept no minutes, so its panel cannot sit again. Start a new run.")
    names = minutes.names
    if not (key := seat_called(seat, names) if seat.strip() else next(iter(names))):
        raise Refused(f"No seat {seat!r} took part in this run. Choose from: {', '.join(names.values())}.")
    text = tidy_remark(text, "The question")
    _require_room(run.remarks.filter(kind=Remark.Kind.FOLLOW_UP), MOST_FOLLOW_UPS, "follow-ups")
    remark = add_remark(actor, run, Remark.Kind.FOLLOW_UP, text, seat=key)
    carry_on(actor, run, "run.follow_up_asked")
    return remark


def _debate_for(actor: Actor, run_id: UUID | str) -> Run:
    """Locked, so that its floor cannot close, nor another follow-up begin, before this one is stored."""
    run = run_for(actor, run_id, to="control", lock=True)
    if run.format not in debates():
        raise Refused(f"A {run.format} run has no panel to speak to.")
    return run


def _why_not_yet(run: Run) -> str:
    if run.concluded:
        return "The panel is still answering the last follow-up. Wait for that answer, or stop the run."
    if floor_is_open(run):
        advice = "Put your question to the panel instead."
    else:
        advice = "Ask again when it is." if run.is_active else "Resume it first."
    return f"A follow-up is for a run that is done, and this one is {run.status}. {advice}"


def _require_room(remarks: QuerySet[Remark], most: int, what: str) -> None:
    if remarks.exclude(text="").count() >= most:
        raise Refused(f"A run takes at most {most} {what}. Add what is new to the brief, and run it again.")
