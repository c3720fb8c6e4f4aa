"""A tournament's report: its standings, and what a reader must know before trusting them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.template.defaultfilters import pluralize

from debates.judged.baseline import DEBATE, SINGLE, TIE
from debates.judged.cast import OPPONENT, PROPONENT
from debates.judged.tally import NO_CLEAR_WINNER
from debates.tournament.draw import Tournament
from debates.tournament.intervals import CONFIDENCE
from debates.tournament.playing import Played, unfinished
from debates.tournament.standings import Standing, standings
from prose.numerals import json_number
from runs.costs import dollars

SIMULATED = "Simulated: the simulator wrote these debates and their scores. They say nothing about any model."
METHOD = (
    f"Intervals are {CONFIDENCE:.0%}, with the topic as the unit: Student's t over each topic's mean, "
    "and Wilson's for win rates. They are not corrected for the number of comparisons."
)


@dataclass(frozen=True)
class Report:
    tournament: Tournament
    played: Sequence[Played]

    @cached_property
    def tables(self) -> list[Standing]:
        return [table for table in standings(self.tournament, self.played) if table.rows]

    @property
    def results(self) -> list[dict[str, Any]]:
        return [debate.result for debate in self.played if debate.result]

    @property
    def simulated(self) -> bool:
        return any(debate.simulated for debate in self.played)

    @property
    def heading(self) -> str:
        scored = f"{len(self.results)} of {counted(len(self.played), 'debate')} scored"
        topics = counted(len(self.tournament.topics), "topic")
        return f"{scored}, on {topics}, by {self.tournament.judge.name}"

    def cautions(self) -> Iterator[str]:
        tournament, judge = self.tournament, self.tournament.judge
        if self.simulated:
            yield SIMULATED
        if missing := len(unfinished(self.played)):
            yield f"{counted(missing, 'debate')} did not finish, so models may not have had the same roles."
        kin = [model.name for model in tournament.models if model.family == judge.family]
        if kin:
            yield (
                f"The judge shares a family with {', '.join(kin)}, and may favour that way of arguing. "
                "Choose another with --judge."
            )
        if tournament.answerer not in (None, judge):
            yield "The judge wrote each conclusion but not the single answer, and may prefer its own words."

    def summary(self) -> Iterator[str]:
        won = Counter(result["outcome"] for result in self.results)
        yield (
            f"The Proponent won {won[PROPONENT.key]} and the Opponent {won[OPPONENT.key]}; "
            f"{won[NO_CLEAR_WINNER]} had no clear winner."
        )
        if answerer := self.tournament.answerer:
            won = Counter(result["baseline"]["outcome"] for result in self.results if result["baseline"])
            yield (
                f"Against a single answer from {answerer.name}, "
                f"the debate won {won[DEBATE]}, tied {won[TIE]} and lost {won[SINGLE]}."
            )
        yield f"Spent: {dollars(_spent(self.played))}{' (simulated)' * self.simulated}."
        for variant in self.tournament.variants:
            if done := [d for d in self.played if d.fixture.variant == variant and d.result]:
                spent = _spent(done)
                yield f"For each debate with {variant}: {dollars(spent and spent / len(done))}."

    def as_json(self) -> dict[str, Any]:
        tournament = self.tournament
        return {
            "name": tournament.name,
            "simulated": self.simulated,
            "models": list(map(str, tournament.models)),
            "judge": str(tournament.judge),
            "answerer": tournament.answerer and str(tournament.answerer),
            "cost_usd": json_number(_spent(self.played)),
            "cautions": list(self.cautions()),
            "method": METHOD,
            **{
                table.key: [{"label": label, **asdict(row)} for label, row in table.rows.items()]
                for table in standings(tournament, self.played)
            },
            "debates": list(map(_debate, self.played)),
        }


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def _spent(played: Iterable[Played]) -> Decimal | None:
    costs = [debate.cost_usd for debate in played]
    return None if None in costs else sum(filter(None, costs), Decimal(0))


def _debate(debate: Played) -> dict[str, Any]:
    fixture, result = debate.fixture, debate.result or {}
    return {
        "run": debate.run_id and str(debate.run_id),
        "topic": fixture.topic,
        **asdict(fixture.variant),
        "models": {seat: str(model) for seat, model in fixture.cast.items()},
        "status": debate.status,
        "error": debate.error or None,
        "cost_usd": json_number(debate.cost_usd),
        **{key: result.get(key) for key in ("outcome", "totals", "possible")},
        "baseline": (result.get("baseline") or {}).get("outcome"),
    }
