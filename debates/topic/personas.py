"""Making a lawful cast out of whatever a model proposes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BaseModel

from debates.seats import first_seat_named, plain_name
from debates.topic.options import FEWEST_PERSONAS, MOST_PERSONAS
from debates.transcript import lower_case
from prose.sentences import stems
from runs.replies import Few, Line, Name, Unreadable

Side = Annotated[Literal["for", "against", "mixed"], lower_case]
TRAITS = ("identity", "motive", "fear", "voice")
OPENING_NAME = re.compile(r"(?P<name>[^:,(\n]+?)\s*(?:(?P<colon>:)|[,(\n]|\s[–—-]\s)")
WORDS_FOR_A_NAME = 4  # of a description that gives none
CALLED_A_SKEPTIC = re.compile(r"(?i)s[ck][eé]pti")


class Sketch(BaseModel):
    given: int  # which of the user's personas it is, counted from one; otherwise nought
    name: Name
    identity: Line
    motive: Line
    fear: Line
    voice: Line
    side: Side
    skeptic: bool


class Casting(BaseModel):
    personas: Few[Sketch]


@dataclass(frozen=True)
class Persona:
    name: str
    traits: Mapping[str, str] = field(default_factory=dict)  # a model's words
    own_words: str = ""  # a person's, which stand in place of the identity
    skeptic: bool = False
    seat: str = ""


def lawful_cast(
    sketches: Sequence[Sketch], given: Sequence[Persona], spare: Persona, moderator: str
) -> list[Persona]:
    """Those `given` first and unchanged, and exactly one skeptic: `spare`, if the model cast none."""
    cast: list[Persona] = []

    def names() -> list[str]:
        return [moderator, *(persona.name for persona in cast)]

    for number, persona in enumerate(given, 1):
        sketch = next((sketch for sketch in sketches if sketch.given == number), None)
        kept = _kept(persona, sketch, [*names(), *(later.name for later in given[number:])])
        # The duty changes a persona, so a person's own takes it only by their word, or for want of a chair.
        may_doubt = len(given) == MOST_PERSONAS or bool(
            CALLED_A_SKEPTIC.search(f"{persona.name} {persona.own_words}")
        )
        cast.append(replace(kept, skeptic=bool(sketch and sketch.skeptic and may_doubt)))
    for sketch in (sketch for sketch in sketches if not 0 < sketch.given <= len(given)):
        cast.append(invented(sketch, names()))  # noqa: PERF401 (each reads the names before it)
    cast = _with_a_skeptic(cast, len(given), replace(spare, name=_free_name([spare.name], names())))
    if len(cast) < FEWEST_PERSONAS:
        raise Unreadable(f"A panel needs at least {FEWEST_PERSONAS} personas.")
    return cast


def _with_a_skeptic(cast: list[Persona], given: int, spare: Persona) -> list[Persona]:
    if given == MOST_PERSONAS:  # there is no chair to spare, so one of them takes on the duty
        cast = cast[:given]
        skeptic = next((persona for persona in cast if persona.skeptic), cast[-1])
    else:
        skeptic = next((persona for persona in cast if persona.skeptic), spare)
    if skeptic not in cast[:MOST_PERSONAS]:
        cast = [*cast[: MOST_PERSONAS - 1], skeptic]
    return [replace(persona, skeptic=persona is skeptic) for persona in cast[:MOST_PERSONAS]]


def invented(sketch: Sketch, taken: Sequence[str]) -> Persona:
    try:
        name = plain_name(sketch.name)
    except ValueError as error:
        raise Unreadable(f"The name {sketch.name!r} will not do: {error}.") from None
    if _is_taken(name, taken):
        raise Unreadable(f"The name {name} is taken.")
    traits = {trait: getattr(sketch, trait).strip() for trait in TRAITS}
    if not all(traits.values()):
        raise Unreadable(f"{name} needs an identity, a motive, a fear and a voice.")
    return Persona(name, traits, skeptic=sketch.skeptic)


def _kept(persona: Persona, sketch: Sketch | None, taken: Sequence[str]) -> Persona:
    """Even its name must come from the person's own words."""
    words, names = persona.own_words, [persona.name]
    if (opening := OPENING_NAME.match(words)) and (opening["colon"] or opening["name"].istitle()):
        names.append(opening["name"])
    if sketch and (own := re.search(rf"(?i)(?<!\w){re.escape(sketch.name.strip())}(?!\w)", words)):
        names.append(own[0])
    names.append(" ".join(re.findall(r"[^\W\d_]+", words)[:WORDS_FOR_A_NAME]))
    return replace(
        persona,
        name=_free_name(names, taken),
        traits={trait: getattr(sketch, trait).strip() for trait in TRAITS[1:]} if sketch else {},
    )


def _free_name(wanted: Iterable[str], taken: Sequence[str]) -> str:
    for name in wanted:
        with suppress(ValueError):
            if not _is_taken(name := plain_name(name), taken):
                return name
    return next(name for letter in "ABCDEFGHIJKLMN" if not _is_taken(name := f"Guest {letter}", taken))


def _is_taken(name: str, taken: Sequence[str]) -> bool:
    return name.casefold() in map(str.casefold, taken)


def persona_named(text: str, names: Mapping[str, str]) -> str | None:
    """By its whole name, or as people speak: by a part of it that no other name has."""
    parts = {
        f"{seat} {part}": part
        for seat, name in names.items()
        for part in _telling_parts(name)
        if sum(part in other.split() for other in names.values()) == 1
    }
    found = first_seat_named(text, {**parts, **names})
    return found and found.partition(" ")[0]


def _telling_parts(name: str) -> list[str]:
    """Not "The", "Dr" or "van", and of "a tired bus driver" only "driver"."""
    *others, last = name.split()
    return [part for part in (*(word for word in others if not word.islower()), last) if stems(part)]
