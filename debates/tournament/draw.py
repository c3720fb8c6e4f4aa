"""Which debates a tournament holds, and who takes which part in each."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.template.defaultfilters import pluralize

from debates.judged.cast import ADVOCATE, ANSWERER, DEBATERS, JUDGE
from providers.endpoints import KEY_VARIABLES, setting
from providers.profiles import Profile
from providers.traits import catalogue
from providers.types import Model


@dataclass(frozen=True)
class Variant:
    rounds: int
    advocate: bool

    def __str__(self) -> str:
        rounds = f"{self.rounds} rebuttal{pluralize(self.rounds)}"
        return f"{rounds}, {'with' if self.advocate else 'no'} advocate"


@dataclass(frozen=True)
class Fixture:
    topic: str
    variant: Variant
    cast: Mapping[str, Model]  # the debaters, by seat


@dataclass(frozen=True)
class Tournament:
    topics: Sequence[str]
    models: Sequence[Model]
    variants: Sequence[Variant]
    judge: Model  # one for every debate, or scores could not be compared
    answerer: Model | None  # None without a baseline
    name: str
    on_the_simulator: bool

    def fixtures(self) -> list[Fixture]:
        """Topic by topic, so that a tournament that is cut short is still nearly even."""
        return [
            Fixture(topic, variant, {s: m for s, m in cast.items() if variant.advocate or s != ADVOCATE.key})
            for place, topic in enumerate(self.topics)
            for variant in self.variants
            for cast in rotation(self.models, place)
        ]

    def options(self, fixture: Fixture) -> dict[str, Any]:
        seats = {**fixture.cast, JUDGE.key: self.judge, ANSWERER.key: self.answerer}
        models = {seat: str(model) for seat, model in seats.items() if model}
        return {**vars(fixture.variant), "baseline": self.answerer is not None, "models": models}

    def key(self, fixture: Fixture) -> str:
        """The same debate always has the same key, which is all that resuming needs."""
        debate = [self.name, self.on_the_simulator, fixture.topic, self.options(fixture)]
        return f"tournament:{sha256(json.dumps(debate, sort_keys=True).encode()).hexdigest()}"


def rotation(models: Sequence[Model], topic_number: int) -> Iterator[dict[str, Model]]:
    """Every model takes every role once on a topic. Whom it opposes moves on from one topic to the next."""
    count = len(models)
    others = list(range(1, count)) or [0]
    opposing = others[topic_number % len(others)]
    spare = [step for step in others if step != opposing] or [0, opposing]  # with two, each side's in turn
    testing = spare[topic_number % len(spare)]
    for first in range(count):
        places = (first, first + opposing, first + testing)
        yield {seat.key: models[place % count] for seat, place in zip(DEBATERS, places, strict=True)}


def usual_models(profile: Profile) -> list[Model]:
    """The models that the profile argues with, and one from any other vendor that has a key."""
    models = [profile.models["builder"], profile.models["adversary"]]
    for vendor, roles in catalogue()["roles"].items():
        at_hand = profile.built_in_simulator or setting(os.environ, KEY_VARIABLES[vendor])
        if at_hand and all(model.vendor != vendor for model in models):
            models.append(Model(vendor, roles["builder"]))
    return models
