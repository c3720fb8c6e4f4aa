"""A persona's turn: what it is asked, how it is read, and what earns it a retry."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import field_validator

from debates.moves import Cue, Failures, hear, most_speak
from debates.rounds import BLIND, TURN_TOKENS, turn_faults
from debates.topic.personas import Side, persona_named
from debates.topic.seating import portrait
from debates.topic.sitting import Sitting, Stand
from debates.transcript import Note, Speech, Stage
from debates.turn_reading import TurnReply, read_turn
from prose.segments import Prose
from provenance.scribe import Scribe
from runs.outcomes import RunFailed
from runs.prompts import quoted
from runs.replies import Line, Name

TURN_WORDS = 150
ROOM_FOR_MARKS = 8  # words that code adds to a researched turn
NOTHING = re.compile(
    r"(?i)\W*(?:(?:none|nothing|n/a)(?: (?:new|yet|so far|further|this (?:turn|time)))?"
    r"(?:\s*[.,;:—–-](?!\W*(?:except|but|beyond|apart|other than)\b).*)?)?"
)
ALSO_MIXED = ("between", "undecided", "neutral")  # the record itself shows "Between the sides"
LETTERS = re.compile(r"[A-Z](?:(?:\s*[,;&]\s*(?:and )?|\s+and\s+|\s+)[A-Z])*\.?")


class PersonaReply(TurnReply):
    side: Side
    concedes: Line = ""
    assents: Name = ""

    @field_validator("side", mode="before")
    @classmethod
    def _first_word(cls, written: object) -> str:
        word = next(iter(re.findall(r"\w+", str(written).lower())), "")
        return "mixed" if word in ALSO_MIXED else word


def cue(
    sitting: Sitting, seat: str, moment: str, *, facing: str = "", points: Sequence[str] = ()
) -> Cue[Stand]:
    """`facing` is the one seat that it must answer. `points` are letters that it may assent to."""
    panel, library, run = sitting.panel, sitting.library, sitting.panel.run
    others = {facing: panel.names[facing]} if facing else panel.heard_besides(seat)
    opening = not others and moment == "opening"

    def build(text: str, scribe: Scribe) -> Speech[Stand]:
        reply, write = read_turn(text, PersonaReply), partial(library.evidence, scribe)
        conceded = "" if opening or NOTHING.fullmatch(reply.concedes) else reply.concedes
        said = list(map(write, (reply.position, reply.argument, reply.challenge)))
        concession = write(conceded)
        assents = [point for point in points if point in _letters(reply.assents)]
        notes = [Note(label=panel.say.phrases["side"], text=panel.say(f"side_{reply.side}"))]
        if concession:
            notes.append(Note(label=panel.say.phrases["concedes"], text=concession))
        if points:
            accepted = Prose.of(", ".join(assents)) if assents else panel.say("no_points")
            notes.append(Note(label=panel.say.phrases["accepts"], text=accepted))
        notes += library.notes_on(*said, concession)
        faults = _faults(reply, points, closing=moment == "closing", invents=library.invents(text))
        return Speech(
            position=said[0],
            reasoning=said[1],
            challenge=said[2],
            challenged=persona_named(reply.challenge, others),
            confidence=reply.confidence,
            notes=notes,
            shape=Stand(side=reply.side, concession=concession, assents=assents, faults=faults),
        )

    limit = TURN_WORDS + ROOM_FOR_MARKS * library.researched
    last_lines = [] if opening else ["concedes_in_closing" if moment == "closing" else "concedes"]
    last_lines += ["assents"] * bool(points)
    notes = sitting.research_notes.get(seat)
    return Cue(
        seat,
        "persona",
        build,
        TURN_TOKENS,
        values={
            "persona": quoted("your_persona", portrait(sitting, seat)),
            "duty": run.words("skeptic") if seat == sitting.skeptic else "",
            "notes": quoted("your_research", notes) if notes else "",
            "moment": run.words(f"moments/{moment}", other=others.get(facing, "")),
            "words": TURN_WORDS,
            "challenge": run.words("challenge", names=" or ".join(others.values()))
            if others
            else run.words("doubt"),
            "more": "\n".join(map(run.words, last_lines)),
        },
        review=lambda speech: [*turn_faults(others, limit, speech), *speech.shape.faults],
        schema_on_retry=PersonaReply,
    )


def _letters(assents: str) -> list[str]:
    """Only a bare list counts: "A, but not B" and "A, if…" are no assent that code can rely on."""
    return re.findall("[A-Z]", assents) if LETTERS.fullmatch(re.sub("[()]", "", assents).strip()) else []


def _faults(reply: PersonaReply, points: Sequence[str], *, closing: bool, invents: bool) -> list[str]:
    faults = []
    if invents:
        faults.append("It cites a source or an address that is not in the list of sources. Take that out.")
    if closing and not reply.concedes:
        faults.append("CONCEDES is missing: say what you have lost, or write none.")
    if points and not (_letters(reply.assents) or (reply.assents and NOTHING.fullmatch(reply.assents))):
        faults.append(f"ASSENTS must be only letters from {', '.join(points)}, or none.")
    return faults


async def openings(sitting: Sitting) -> None:
    def with_the_skeptic(cues: Sequence[Cue[Any]], failures: Failures) -> None:
        most_speak(cues, failures)
        if failure := failures.get(sitting.skeptic):
            raise RunFailed(f"The skeptic was not heard, and no panel sits without one. {failure}")

    cues = [cue(sitting, seat, "opening") for seat in sitting.panel.roster]
    await hear(sitting.panel, Stage("opening", "Openings", BLIND), cues, Stand, quorum=with_the_skeptic)
