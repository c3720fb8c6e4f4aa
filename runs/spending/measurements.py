"""What a run of any size takes, worked out from the simulator's runs in `measured.json`.

Each format was run on its sample with the usual options, and again with one thing changed at a time.
Each change gives a factor, and the factors of what a person has chosen are multiplied.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import prod
from pathlib import Path
from statistics import fmean
from typing import Any

from providers.prices import cost_usd
from providers.profiles import Profile
from providers.types import Model, Role, Usage
from runs.formats import Format

Measured = dict[str, Any]  # one run's `seconds`, and its `tokens` by role


@dataclass(frozen=True)
class Size:
    """What about a run changes its time and cost. Whatever is left out is as usual."""

    options: Mapping[str, Any] = field(default_factory=dict)
    characters: int = 0  # of its brief

    @property
    def roster(self) -> list[str]:
        return list(self.options.get("roster") or ())


@dataclass
class Reckoner:
    format: Format
    profile: Profile
    _prices: dict[tuple[Model, Usage], float | None] = field(default_factory=dict)

    @property
    def is_measured(self) -> bool:
        return self.format.name in _measured()

    def seconds(self, size: Size) -> float:
        """Seats speak at once and reading is quick, so neither they nor the brief's length change it."""
        usual = float(self._runs["usual"]["seconds"])
        return usual * prod(float(run["seconds"]) / usual for run in self._with_options(size))

    def cost_usd(self, size: Size) -> float | None:
        """None if a model has no known price."""
        if not (usual := self._cost(self._runs["usual"], size)):
            return usual
        changes = [*((run, 1.0) for run in self._with_options(size)), *self._with_amounts(size)]
        return usual * prod(
            1 + times * ((self._cost(run, size) or usual) / usual - 1) for run, times in changes
        )

    @property
    def _runs(self) -> dict[str, Measured]:
        return _measured()[self.format.name]

    def _with_options(self, size: Size) -> Iterator[Measured]:
        keys = (f"{name}={value}".lower() for name, value in size.options.items())
        return (self._runs[key] for key in keys if key in self._runs)

    def _with_amounts(self, size: Size) -> Iterator[tuple[Measured, float]]:
        """Each measured change of an amount, and how many times over it applies."""
        usual = self._runs["usual"]
        for name, asked in (("seats", len(size.roster)), ("characters", size.characters)):
            if asked and (run := self._runs.get(name)):
                yield run, (asked - usual[name]) / (run[name] - usual[name])

    def _cost(self, run: Measured, size: Size) -> float | None:
        total = 0.0
        for role, tokens in run["tokens"].items():
            prices = [self._price(model, Usage(**tokens)) for model in self._models_as(role, size)]
            if None in prices:
                return None
            total += fmean(price or 0 for price in prices)
        return total

    def _models_as(self, role: Role, size: Size) -> list[Model]:
        """One for each seat, since a seat with a model of its own takes its share of the role's work."""
        roles = self.format.roles
        seats = [seat for seat in size.roster if roles.get(seat, "builder") == role]
        seats = seats or [seat for seat in roles if roles[seat] == role]
        usual = self.profile.models[role]
        return [self.profile.seats.get(seat, usual) for seat in seats] or [usual]

    def _price(self, model: Model, usage: Usage) -> float | None:
        if (model, usage) not in self._prices:
            price = cost_usd(model, usage)
            self._prices[model, usage] = None if price is None else float(price)
        return self._prices[model, usage]


@cache
def _measured() -> dict[str, dict[str, Measured]]:
    """Written by benchmarks/estimates.py."""
    return dict(json.loads(Path(__file__).with_name("measured.json").read_text(encoding="utf-8")))
