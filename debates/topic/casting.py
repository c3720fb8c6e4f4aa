"""Casting a panel, letting a person review it, and giving each persona its seat."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from debates.seats import Seat
from debates.topic.options import MODERATOR, PERSONA_SEATS
from debates.topic.personas import TRAITS, Casting, Persona, Sketch, lawful_cast
from debates.topic.sitting import Sitting
from prose.references import as_shown, without_typed_marks
from prose.segments import Prose
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.scribe import Scribe
from providers.traits import can_search
from runs.models import Remark
from runs.prompts import quoted
from runs.replies import read_json

Tried = tuple[list[Persona], list[Sketch]]  # the cast, and what the model proposed
MOST_REVIEWS = 3  # each pays for a new cast


async def cast_panel(sitting: Sitting) -> None:
    run, directions = sitting.panel.run, list[str]()
    cast = await _cast(sitting, [], directions)
    while run.options["review_cast"] and len(directions) < MOST_REVIEWS:
        key = f"cast.{len(directions) + 1}"
        if not (direction := await run.invite(key, Remark.Kind.DIRECTION, _for_review(cast))):
            break
        directions.append(direction)
        cast = await _cast(sitting, cast, directions)
    await seat(sitting, "cast", cast)
    await run.announce("working_brief", "working_brief", parts=_for_viewers(sitting))


def _for_viewers(sitting: Sitting) -> list[dict[str, object]]:
    say, frame = sitting.panel.say, sitting.frame
    parts = {say("section_motion"): [frame.motion, Prose.of(say("stakes"), " ", frame.stakes)]}
    for seat, persona in sitting.personas.items():
        title = Prose.joined(" ", [persona.name, say("the_skeptic") if persona.skeptic else ""])
        parts[title] = [Prose.of(say(t), ": ", said) for t, said in sitting.described(seat).items() if said]
    spell = sitting.panel.register.spell
    return [{"title": spell(title), "points": list(map(spell, points))} for title, points in parts.items()]


async def _cast(sitting: Sitting, last: Sequence[Persona], directions: Sequence[str]) -> list[Persona]:
    panel, run, words = sitting.panel, sitting.panel.run, sitting.panel.say.phrases
    guests = [panel.seats[guest["key"]] for guest in run.options["guests"]]
    given = [Persona("", own_words=text) for text in run.options["personas"]]
    given += [Persona(guest.name, own_words=guest.mandate, seat=guest.key) for guest in guests]
    spare = Persona(words["spare_name"], {trait: words[f"spare_{trait}"] for trait in TRAITS}, skeptic=True)
    also = [quoted(f"given_{n}", f"{p.name}\n{p.own_words}") for n, p in enumerate(given, 1)]
    if directions:
        also += [quoted("last_cast", _listed(last)), quoted("directions", "\n".join(directions))]

    def read(reply: str) -> Tried:
        sketches = read_json(Casting, reply).personas
        return lawful_cast(sketches, given, spare, words["moderator"]), sketches

    async def ask() -> list[Persona]:
        prompt = panel.prompt("cast", also=also, size=sitting.depth.personas)
        review: Callable[[Tried], list[str]] = partial(_faults, len(given))
        cast, _ = await run.ask(key, "builder", prompt, read, max_tokens=2_000, schema=Casting, review=review)
        return cast

    key = f"cast.{len(directions) + 1}"
    return await run.step(key, list[Persona], ask)


def _faults(given: int, tried: Tried) -> list[str]:
    sketches = tried[1]
    faults = [f"given_{n} is missing." for n in range(1, given + 1) if all(s.given != n for s in sketches)]
    if not any(sketch.skeptic for sketch in sketches):
        faults.append("One persona must be the skeptic.")
    if not {"for", "against"} <= {sketch.side for sketch in sketches}:
        faults.append("Their interests are not opposed: one must start for the motion, and one against.")
    return faults


def _listed(cast: Sequence[Persona]) -> str:
    def described(persona: Persona) -> str:
        traits = (
            f"  {trait.capitalize()}: {as_shown(text)}" for trait, text in persona.traits.items() if text
        )
        own = [f"  In your words: {persona.own_words}"] if persona.own_words else []
        return "\n".join([persona.name + " (the skeptic)" * persona.skeptic, *own, *traits])

    return without_typed_marks("\n\n".join(map(described, cast)))


def _for_review(cast: Sequence[Persona]) -> str:
    return (
        f"This is the cast.\n\n{_listed(cast)}\n\nSay what to change, or carry on with no reply to accept it."
    )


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
