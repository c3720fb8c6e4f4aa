"""Giving each persona its seat, and describing it to models and to those who watch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from debates.seats import Seat
from debates.topic.options import MODERATOR, PERSONA_SEATS
from debates.topic.personas import Persona
from debates.topic.sitting import Sitting
from prose.segments import Prose
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.scribe import Scribe
from providers.traits import can_search
from runs.prompts import quoted


async def seat(sitting: Sitting, key: str, cast: Sequence[Persona]) -> list[str]:
    """Puts them on the roster and on the record, and returns their seats."""
    panel = sitting.panel
    free = (seat.key for seat in PERSONA_SEATS if seat.key not in sitting.personas)
    seated = {persona.seat or next(free): persona for persona in cast}

    async def enter() -> dict[str, dict[str, Prose]]:
        write = partial(sitting.library.prose, Scribe(panel.register, panel.say.voice(Origin.GROUNDED)))
        return {seat: {t: write(text) for t, text in p.traits.items()} for seat, p in seated.items()}

    sitting.traits |= await panel.desk.step(f"{key}.seated", dict[str, dict[str, Prose]], enter)
    sitting.personas |= seated
    panel.seats |= {key: _seat_of(sitting, panel.seats[key], persona) for key, persona in seated.items()}
    panel.seats[MODERATOR.key] = replace(MODERATOR, name=panel.say.phrases["moderator"])
    panel.roster = [*(seat for seat in panel.roster if seat not in seated), *seated]
    panel.record.append(quoted(key, "\n\n".join(portrait(sitting, seat) for seat in seated)))
    return list(seated)


def _seat_of(sitting: Sitting, seat: Seat, persona: Persona) -> Seat:
    """The skeptic takes the adversary's model, which is another vendor's where there is one."""
    able = not sitting.library.researched or can_search(sitting.panel.run.profile.models["adversary"])
    return replace(seat, name=persona.name, role="adversary" if persona.skeptic and able else seat.role)


def portrait(sitting: Sitting, seat: str) -> str:
    persona, register = sitting.personas[seat], sitting.panel.register
    lines = [f"Name: {persona.name}" + " (the skeptic)" * persona.skeptic]
    if persona.own_words:
        lines.append(f"As the user describes them, which overrides the rest: {persona.own_words}")
    traits = sitting.traits[seat].items()
    return "\n".join(lines + [f"{t.capitalize()}: {with_references(register, s)}" for t, s in traits if s])


def for_viewers(sitting: Sitting) -> list[dict[str, object]]:
    say, frame = sitting.panel.say, sitting.frame
    parts = {say("section_motion"): [frame.motion, Prose.of(say("stakes"), " ", frame.stakes)]}
    for seat, persona in sitting.personas.items():
        title = Prose.joined(" ", [persona.name, say("the_skeptic") if persona.skeptic else ""])
        parts[title] = [Prose.of(say(t), ": ", said) for t, said in sitting.described(seat).items() if said]
    spell = sitting.panel.register.spell
    return [{"title": spell(title), "points": list(map(spell, points))} for title, points in parts.items()]
