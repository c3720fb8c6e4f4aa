"""Who takes part in a judged debate, on which models, and in what order they speak."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from accounts.errors import Refused
from debates.panel import Panel
from debates.seating import Seating
from debates.seats import Seat
from providers.profiles import Profile
from providers.types import Model, Role

PROPONENT = Seat("proponent", "Proponent")
OPPONENT = Seat("opponent", "Opponent")
ADVOCATE = Seat("devils_advocate", "Devil's Advocate")
JUDGE = Seat("judge", "Judge", "adversary")
ANSWERER = Seat("answerer", "Single Answerer", "adversary")
DEBATERS = (PROPONENT, OPPONENT, ADVOCATE)
SEATING = Seating(seats=(*DEBATERS, JUDGE, ANSWERER), spokesperson=JUDGE.key)

SIDES = {PROPONENT.key: "for", OPPONENT.key: "against", ADVOCATE.key: "neither"}
FIT_TO_JUDGE: tuple[Role, ...] = ("adversary", "synthesiser", "builder")  # in order of preference


@dataclass(frozen=True)
class Bout:
    """One round of speeches, which the judge then scores."""

    kind: str  # opening, rebuttal or closing
    number: int | None  # among the rebuttals
    order: Sequence[str]

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.number}" if self.number else self.kind

    @property
    def title(self) -> str:
        return f"Rebuttal {self.number}" if self.number else f"{self.kind.capitalize()}s"


def running_order(run_id: UUID, rebuttals: int, *, advocate: bool, opens: str = "draw") -> list[Bout]:
    """The sides take turns to go first, in what the judge reads too. In a draw, the run's id picks one."""
    kinds = [("opening", None), *(("rebuttal", n + 1) for n in range(rebuttals)), ("closing", None)]
    sides = [PROPONENT.key, OPPONENT.key]
    first = sides.index(opens) if opens in sides else run_id.int
    return [
        Bout(kind, number, [*(sides[::-1] if (first + place) % 2 else sides), *[ADVOCATE.key] * advocate])
        for place, (kind, number) in enumerate(kinds)
    ]


def check_models(options: dict[str, Any]) -> dict[str, Any]:
    models = options["models"]
    for seat, option in ((ADVOCATE, "advocate"), (ANSWERER, "baseline")):
        if seat.key in models and not options[option]:
            raise Refused(f"A model is named for the {seat.name}, who sits only with the {option} option on.")
    if options["baseline"] and JUDGE.key in models:
        return options | {"models": {ANSWERER.key: models[JUDGE.key]} | models}
    return options


def judging_role(profile: Profile, debaters: Collection[Model]) -> Role:
    """The role whose model shares its family with the fewest debaters, and if possible is not one of them."""
    families = [model.family for model in debaters]
    models = profile.models
    return min(FIT_TO_JUDGE, key=lambda role: (families.count(models[role].family), models[role] in debaters))


def take_seats(panel: Panel) -> None:
    """The single answer is the judge's own, so that the debate is all that sets the conclusion apart."""
    panel.roster = [seat for seat in SIDES if seat != ADVOCATE.key or panel.run.options["advocate"]]
    role = judging_role(panel.run.profile, [panel.model_of(seat) for seat in panel.roster])
    panel.seats |= {seat.key: replace(seat, role=role) for seat in (JUDGE, ANSWERER)}
