"""What the simulator answers for the steps that all debates share. A format's own module answers the rest."""

from collections.abc import Callable

from pydantic import BaseModel

from debates.simulated.intake import findings_in
from debates.simulated.prompt import Record
from debates.simulated.repair import repair
from debates.simulated.script import as_json
from debates.simulated.write_up import write_up
from provenance.contradictions import Findings

Reply = BaseModel | str | None  # None for a step that it does not know


def reply_to(step: str, prompt: str, own: Callable[[list[str], Record], Reply]) -> str | None:
    """A pure function of the step and its prompt."""
    record, parts = Record(prompt), step.split(".")
    reply = _shared(parts, record) or own(parts, record)
    return as_json(reply) if isinstance(reply, BaseModel) else reply


def _shared(step: list[str], record: Record) -> Reply:
    match step:
        case ["intake"]:
            return findings_in(record.brief)
        case ["repair", *_]:
            return repair(record)
        case ["contradictions"]:  # its parts are prepared to agree
            return Findings(contradictions=[])
        case ["section", "register"]:
            return write_up(record)
        case ["round", _, _] if record.block("mandate"):
            return _guest_turn(record)
        case ["follow_up", _]:
            return _follow_up(record)
    return None


def _guest_turn(record: Record) -> str:
    rival = next(
        (name for name in record.speakers() if f"hold the {name} seat" not in record.instructions),
        "The brief",
    )
    return (
        "POSITION: Nothing should be agreed until my seat's concern has an answer.\n"
        "ARGUMENT: The agency seated me to watch one thing, and the brief does not say how it is handled. "
        "Whoever proposes the spending should show that it is, before the money is committed.\n"
        f"CHALLENGE: {rival} is wrong to treat that as a detail for later.\n"
        "CONFIDENCE: 60"
    )


def _follow_up(record: Record) -> str:
    figure = next(iter(record.listed("AB")), None)
    rests = f" Much of it turns on {{{figure.ref}|{figure.text}}}, so confirm that first." if figure else ""
    return (
        f"The record does not settle that, and what was delivered stands.{rests} "
        "If you have new evidence, add it to the brief and run the debate again."
    )
