"""The fourth move: "spend this money now" is argued in two bouts, with the sides exchanged."""

from functools import partial

from debates.council.dossier import Dossier
from debates.council.seats import ADVOCATE, STRATEGIST
from debates.moves import Cue, all_speak, hear
from debates.panel import Panel
from debates.rounds import TURN_TOKENS, spoken, turn_faults
from debates.transcript import Note, Speech, Stage, Turn
from debates.turn_reading import TurnReply, read_turn
from provenance.scribe import Scribe
from runs.prompts import quoted
from runs.replies import Name, Unreadable

KILL, SHIP = "kill", "ship"
BOUTS = (((ADVOCATE.key, KILL), (STRATEGIST.key, SHIP)), ((STRATEGIST.key, KILL), (ADVOCATE.key, SHIP)))
TITLES = ("Side-swap", "Rebuttals")
CASE_WORDS = 120


class CaseReply(TurnReply):
    side: Name


async def swap_sides(panel: Panel, dossier: Dossier) -> list[Turn[str]]:
    """Returns the opening cases. A missing one would tilt the judge, so all must speak."""
    cases: dict[str, list[str]] = {_tag(*part): [] for bout in BOUTS for part in bout}
    heard = []
    for number, title in enumerate(TITLES[: panel.run.options["rounds"]], 1):
        await panel.begin(title)
        cues = [
            _cue(panel, dossier, number, *part, {_tag(*p): cases[_tag(*p)] for p in bout})
            for bout in BOUTS
            for part in bout
        ]
        stage = Stage(f"swap.{number}", title, "Each argues both sides, by assignment")
        heard.append(await hear(panel, stage, cues, str, quorum=all_speak, on_record=False))
        for turn in heard[-1].turns:
            cases[_tag(turn.seat, turn.shape)].append(dossier.line(turn.position, " ", turn.reasoning))
    dossier.cases = cases
    return list(heard[0].turns)


def _tag(seat: str, side: str) -> str:
    return f"{side}_by_{seat}"


def _cue(
    panel: Panel, dossier: Dossier, number: int, seat: str, side: str, bout: dict[str, list[str]]
) -> Cue[str]:
    def build(text: str, scribe: Scribe) -> Speech[str]:
        reply = read_turn(text, CaseReply)
        if reply.side.strip(" .").lower() != side:
            raise Unreadable(f"Your side is {side}. Argue it, and open with SIDE: {side}")
        speech = spoken(reply, scribe, {}, side)
        speech.notes.append(Note(label=panel.say.phrases["assigned"], text=panel.say(side)))
        return speech

    words = panel.run.words
    so_far = [quoted(tag, "\n".join(lines)) for tag, lines in bout.items() if lines]
    return Cue(
        seat,
        "swap",
        build,
        TURN_TOKENS,
        values={
            "seat": panel.names[seat],
            "side": side,
            "task": words(f"swap_{side}"),
            "stage": words("swap_rebuttal" if number > 1 else "swap_opening"),
            "words": CASE_WORDS,
        },
        also=[*dossier.shown(mirrored=bool(panel.run.id.int % 2)), *so_far],
        review=partial(turn_faults, {}, CASE_WORDS),
        schema_on_retry=CaseReply,
        cached=number == 1,
        part=side,
    )
