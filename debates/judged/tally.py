"""The arithmetic of a judged debate. The judge gives marks, and everything that follows from them is here."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, computed_field

from debates.judged.cast import OPPONENT, PROPONENT
from prose.segments import Prose

TOP_LOGIC, TOP_EVIDENCE, TOP_NOVELTY = 10, 10, 5
TOP_SCORE = TOP_LOGIC + TOP_EVIDENCE + TOP_NOVELTY
PENALTY = TOP_NOVELTY  # giving in costs as much as the freshest argument can earn
NOISE_PER_ROUND = 1  # a point is the smallest step that a judge can take, so a lead must be more than that
NO_CLEAR_WINNER = "no_clear_winner"


class Score(BaseModel):
    stage: str
    seat: str
    logic: int
    evidence: int
    novelty: int
    reason: Prose
    concession: Prose | None = None  # the speaker's own words, as code found them in the speech

    @computed_field  # type: ignore[prop-decorator]
    @property
    def penalty(self) -> int:
        return min(PENALTY, self.logic + self.evidence + self.novelty) if self.concession else 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def total(self) -> int:
        return self.logic + self.evidence + self.novelty - self.penalty


@dataclass(frozen=True)
class Tally:
    scores: Sequence[Score]

    def total(self, seat: str) -> int:
        return sum(score.total for score in self.scores if score.seat == seat)

    @property
    def rounds(self) -> int:
        return len({score.stage for score in self.scores})

    @property
    def possible(self) -> int:
        return self.rounds * TOP_SCORE

    @property
    def margin(self) -> int:
        """The widest lead that still decides nothing."""
        return self.rounds * NOISE_PER_ROUND

    @property
    def outcome(self) -> str:
        """The Devil's Advocate is scored, but has no side to win for."""
        lead = self.total(PROPONENT.key) - self.total(OPPONENT.key)
        if abs(lead) <= self.margin:
            return NO_CLEAR_WINNER
        return PROPONENT.key if lead > 0 else OPPONENT.key
