"""Casting a panel, and letting a person review the cast."""

from collections.abc import Callable, Sequence
from functools import partial

from debates.topic.personas import TRAITS, Casting, Persona, Sketch, lawful_cast
from debates.topic.seating import for_viewers, seat
from debates.topic.sitting import Sitting
from prose.references import as_shown, without_typed_marks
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
        if not (direction := await run.invite(key, Remark.Kind.DIRECTION, _for_review(sitting, cast))):
            break
        directions.append(direction)
        cast = await _cast(sitting, cast, directions)
    await seat(sitting, "cast", cast)
    await run.announce("working_brief", "working_brief", parts=for_viewers(sitting))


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

    async def ask() -> tuple[list[Persona], bool]:
        prompt = panel.prompt("cast", also=also, size=sitting.depth.personas)
        review: Callable[[Tried], list[str]] = partial(_faults, len(given), spare)
        tried = await run.ask(key, "builder", prompt, read, max_tokens=2_000, schema=Casting, review=review)
        return tried[0], _leaves_any_out(len(given), spare, tried)

    key = f"cast.{len(directions) + 1}"
    cast, sitting.left_out_personas = await run.step(key, tuple[list[Persona], bool], ask)
    return cast


def _leaves_any_out(given: int, spare: Persona, tried: Tried) -> bool:
    cast, sketches = tried
    invented = sum(not 0 < sketch.given <= given for sketch in sketches)
    return invented > sum(persona.traits != spare.traits for persona in cast[given:])


def _faults(given: int, spare: Persona, tried: Tried) -> list[str]:
    cast, sketches = tried
    faults = [f"given_{n} is missing." for n in range(1, given + 1) if all(s.given != n for s in sketches)]
    if any(persona.traits == spare.traits for persona in cast):
        faults.append("One persona must be the skeptic, and not one of the user's unless it is called one.")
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


def _for_review(sitting: Sitting, cast: Sequence[Persona]) -> str:
    motion = without_typed_marks(sitting.panel.register.spell(sitting.frame.motion))
    how = "Say what to change, or carry on with no reply to accept it."
    return f"The motion: {motion}\n\nThis is the cast.\n\n{_listed(cast)}\n\n{how}"
