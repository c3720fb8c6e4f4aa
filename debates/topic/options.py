"""Who can sit on a panel, and what a person may choose for it."""

from dataclasses import dataclass
from typing import Any

from accounts.errors import Refused
from debates.seating import Seating
from debates.seats import Seat
from providers.traits import can_search
from runs.actions import profile_for_new_runs
from runs.options import Option

FEWEST_PERSONAS, MOST_PERSONAS = 2, 5
LONGEST_PERSONA = 2_000  # characters: it is sent with every call
MODERATOR = Seat("moderator", "Moderator", "synthesiser")
# The last is for whoever joins at a recast when the others have all been used.
PERSONA_SEATS = [
    *(Seat(f"persona_{number}", f"Persona {number}") for number in range(1, MOST_PERSONAS + 1)),
    Seat("newcomer", "Newcomer"),
]
SEATING = Seating([*PERSONA_SEATS, MODERATOR], MODERATOR.key, most_guests=MOST_PERSONAS)


@dataclass(frozen=True)
class Depth:
    personas: str  # how many the caster is asked for
    volleys: tuple[int, ...]  # the turns of each clash that there may be
    searches: int  # for each persona


# Only the first clash is long: in later ones, a second pair of turns went to haggling over small print.
DEPTHS = {"quick": Depth("three", (2,), 2), "thorough": Depth("four or five", (4, 2, 2), 4)}
TYPES = {
    "decision": "Decision",
    "evaluation": "Evaluation",
    "red_team": "Red team",
    "exploration": "Exploration",
}
OPTIONS = [
    Option(
        "depth",
        "Depth",
        "quick has one short clash; thorough has a long one, and up to two more.",
        "choice",
        "thorough",
        {"thorough": "Thorough", "quick": "Quick"},
    ),
    Option(
        "type",
        "Type",
        "What the panel is for. Unless you choose, it is picked from the topic.",
        "choice",
        "auto",
        {"auto": "Pick from the topic", **TYPES},
    ),
    Option(
        "personas",
        "Your own personas",
        "Someone who must sit, as 'Name: who they are'. Your words are kept as they are.",
        "texts",
        flag="persona",
    ),
    Option("review_cast", "Review the cast", "Show the cast and wait before the debate begins.", "switch"),
    Option(
        "research",
        "Research",
        "Personas search the web. What they cite carries its source; all else is marked as speculation.",
        "switch",
    ),
    Option(
        "ask",
        "Ask if the topic is ambiguous",
        "Ask one question and wait. Otherwise the document states the reading taken.",
        "switch",
        needs_a_person=True,
    ),
]


def check(options: dict[str, Any]) -> dict[str, Any]:
    personas = [words.strip() for words in map(str, options["personas"]) if words.strip()]
    if (given := len(personas) + len(options["guests"])) > MOST_PERSONAS:
        raise Refused(f"A panel seats at most {MOST_PERSONAS} personas, and you gave {given}.")
    if any(len(words) > LONGEST_PERSONA or "\0" in words for words in personas):
        raise Refused(f"A persona is plain text of at most {LONGEST_PERSONA:,} characters.")
    if options["research"]:
        _require_search(options)
    return options | {"personas": personas}


def _require_search(options: dict[str, Any]) -> None:
    profile = profile_for_new_runs(options["models"])
    roles = {seat.key: seat.role for seat in PERSONA_SEATS} | {g["key"]: g["role"] for g in options["guests"]}
    for seat, role in roles.items():
        if not can_search(model := profile.seats.get(seat) or profile.models[role]):
            raise Refused(
                f"Research needs web search, and {model} (seat {seat}) has none. "
                "Give that seat a Claude or GPT model, or turn research off."
            )
