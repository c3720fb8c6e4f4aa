"""What a tournament's debates add up to."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from debates.judged.baseline import DEBATE, SINGLE, TIE
from debates.judged.cast import ADVOCATE, DEBATERS
from debates.judged.tally import TOP_SCORE
from debates.tournament.draw import Tournament, Variant
from debates.tournament.intervals import Estimate, mean_of, rate_of, topic_means
from debates.tournament.playing import Played
from providers.types import Model

Unit = Literal["points", "lead", "rate"]
CREDIT = {DEBATE: 1.0, TIE: 0.5, SINGLE: 0.0}
PAR: dict[Unit, float] = {"lead": 0, "rate": 0.5}  # where there is no difference
PER_SPEECH = f"points per speech, out of {TOP_SCORE}"


@dataclass(frozen=True)
class Standing:
    """One table of the report, and one panel of its chart."""

    key: str
    title: str
    measure: str
    unit: Unit
    rows: Mapping[str, Estimate]

    def written(self, value: float) -> str:
        return format(value, {"points": ".1f", "lead": "+z.1f", "rate": ".0%"}[self.unit])

    def interval(self, row: Estimate) -> str:
        if row.low is None or row.high is None:
            return "no interval"
        return f"{self.written(row.low)} to {self.written(row.high)}"


@dataclass(frozen=True)
class Showing:
    """How one model did in one debate."""

    topic: str
    variant: Variant
    seat: str
    model: Model
    points: float


def standings(tournament: Tournament, played: Sequence[Played]) -> list[Standing]:
    showings = list(_showings(played))

    def means(keep: Callable[..., bool], *wanted: object) -> dict[str, float]:
        return topic_means((s.topic, s.points) for s in showings if keep(s, *wanted))

    names = short_names(tournament.models)
    by_model = {name: means(lambda s, m: s.model == m, model) for model, name in names.items()}
    by_role = {seat.name: means(lambda s, key: s.seat == key, seat.key) for seat in DEBATERS}
    by_both = {
        f"{name}, {seat.name}": means(lambda s, *both: (s.model, s.seat) == both, model, seat.key)
        for model, name in names.items()
        for seat in DEBATERS
    }
    by_variant = {
        str(variant): means(lambda s, v: s.variant == v and s.seat != ADVOCATE.key, variant)
        for variant in tournament.variants
    }
    models = dict(sorted(_scores(by_model).items(), key=lambda row: -row[1].mean))
    leads = _leads({name: by_model[name] for name in models})
    return [
        Standing("by_model", "By model", PER_SPEECH, "points", models),
        Standing("between_models", "Between models", "lead per speech, on the same topics", "lead", leads),
        Standing("by_role", "By role", PER_SPEECH, "points", _scores(by_role)),
        Standing("by_model_and_role", "By model and role", PER_SPEECH, "points", _scores(by_both)),
        Standing(
            "by_variant",
            "By variant",
            f"the two sides' {PER_SPEECH}",
            "points",
            _scores(by_variant) if len(by_variant) > 1 else {},
        ),
        _against_one_answer(tournament, played),
    ]


def short_names(models: Sequence[Model]) -> dict[Model, str]:
    """With the vendor only where two serve the same name."""
    uses = Counter(model.name for model in models)
    return {model: model.name if uses[model.name] == 1 else str(model) for model in models}


def axis_for(unit: Unit, tables: Iterable[Standing]) -> tuple[float, float]:
    """One axis for all tables in a unit, so that a length means the same in each."""
    if unit == "rate":
        return 0, 1
    rows = [row for table in tables if table.unit == unit for row in table.rows.values()]
    ends = [end for row in rows for end in (row.low, row.mean, row.high) if end is not None]
    if unit == "lead":
        widest = max(1, math.ceil(max(map(abs, ends))))
        return -widest, widest
    return max(0, math.ceil(min(ends)) - 1), min(TOP_SCORE, math.floor(max(ends)) + 1)


def _showings(played: Iterable[Played]) -> Iterator[Showing]:
    for debate in played:
        fixture, result = debate.fixture, debate.result
        for seat, model in fixture.cast.items():
            if result:
                points = result["totals"][seat] / result["possible"] * TOP_SCORE
                yield Showing(fixture.topic, fixture.variant, seat, model, points)


def _scores(means: Mapping[str, Mapping[str, float]]) -> dict[str, Estimate]:
    return {label: mean_of(topics.values(), 0, TOP_SCORE) for label, topics in means.items() if topics}


def _leads(means: Mapping[str, Mapping[str, float]]) -> dict[str, Estimate]:
    """Paired by topic, which shows differences that two overlapping intervals hide."""
    leads = {
        f"{one} over {other}": [means[one][topic] - means[other][topic] for topic in shared]
        for one, other in combinations(means, 2)
        if (shared := [topic for topic in means[one] if topic in means[other]])
    }
    return {label: mean_of(by_topic, -TOP_SCORE, TOP_SCORE) for label, by_topic in leads.items()}


def _against_one_answer(tournament: Tournament, played: Sequence[Played]) -> Standing:
    groups = {"All debates": tournament.variants}
    if len(tournament.variants) > 1:
        groups |= {str(variant): [variant] for variant in tournament.variants}
    rates = {
        label: topic_means(
            (debate.fixture.topic, CREDIT[debate.result["baseline"]["outcome"]])
            for debate in played
            if debate.fixture.variant in variants and debate.result and debate.result["baseline"]
        )
        for label, variants in groups.items()
    }
    rows = {label: rate_of(topics.values()) for label, topics in rates.items() if topics}
    measure = "the debate's win rate, a tie counting as half"
    return Standing("against_single", "Against a single answer", measure, "rate", rows)
