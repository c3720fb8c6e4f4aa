"""Code's ranking of the ideas. No model can change it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from debates.ideate.scorecards import HIGHEST, out_of_ten
from debates.ideate.scoring import Mark, Scorecard
from debates.ideate.shortlist import Idea
from debates.panel import Panel
from debates.seats import SKEPTIC
from debates.showing import Cell, Row, show_board
from debates.verdict.briefing import lines_for_prompt
from prose.segments import Part, Prose
from runs.prompts import quoted

TENTH = Decimal("0.1")  # with at most nine seats, totals that differ have means that differ


@dataclass(frozen=True)
class Standing:
    idea: Idea[Prose]
    marks: Mapping[str, Mark]  # by seat
    rank: int = 0

    @property
    def scores(self) -> list[int]:
        return [mark.score for mark in self.marks.values()]

    @property
    def mean(self) -> Decimal:
        return (Decimal(sum(self.scores)) / len(self.scores)).quantize(TENTH, ROUND_HALF_UP)

    @property
    def objection(self) -> Prose:
        return self.marks[SKEPTIC].comment

    @property
    def merit(self) -> tuple[int, int, int]:
        """A tie goes to the idea that its harshest seat minds least, and then to the Skeptic's choice."""
        return sum(self.scores), min(self.scores), self.marks[SKEPTIC].score


def rank_ideas(ideas: Sequence[Idea[Prose]], cards: Mapping[str, Scorecard]) -> list[Standing]:
    """Best first. Ideas that are level in every way keep the shortlist's order."""
    standings = [
        Standing(idea, {seat: card.marks[index] for seat, card in cards.items()})
        for index, idea in enumerate(ideas)
    ]
    standings.sort(key=lambda standing: standing.merit, reverse=True)
    return [replace(standing, rank=rank) for rank, standing in enumerate(standings, 1)]


def ranking_for_prompt(panel: Panel, ranking: Sequence[Standing]) -> str:
    def lines() -> Iterator[tuple[Part, ...]]:
        for standing in ranking:
            yield f"Rank {standing.rank} (mean {standing.mean}). ", standing.idea.name
            yield "Worst objection: ", standing.objection

    return quoted("ranking", lines_for_prompt(panel.register, lines()))


def scores_for_prompt(panel: Panel, ranking: Sequence[Standing]) -> str:
    def lines() -> Iterator[tuple[Part, ...]]:
        for standing in ranking:
            yield standing.idea.name, ":"
            for seat, mark in standing.marks.items():
                reason = "" if seat == SKEPTIC else mark.comment  # the ranking holds its objections
                yield f"{panel.names[seat]} {out_of_ten(mark.score)}. ", reason

    return quoted("scores", lines_for_prompt(panel.register, lines()))


async def show_ranking(panel: Panel, ranking: Sequence[Standing]) -> None:
    rows = [
        Row(
            label=panel.register.spell(standing.idea.name),
            cells=[Cell(text=str(standing.mean), share=float(standing.mean / HIGHEST))],
        )
        for standing in ranking
    ]
    await show_board(panel, "ranking", panel.say.phrases["ranking"], [panel.say.phrases["mean"]], rows)
