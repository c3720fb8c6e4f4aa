"""A panel on a topic, as it stands at any moment."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from debates.panel import Panel
from debates.topic.citing import Library
from debates.topic.framing import Frame
from debates.topic.options import DEPTHS, Depth
from debates.topic.personas import TRAITS, Persona, Side
from debates.transcript import Turn
from prose.references import without_typed_marks
from prose.segments import Prose
from runs.models import Remark


class Stand(BaseModel):
    """What code needs of a persona's turn."""

    side: Side
    concession: Prose
    assents: list[str]  # letters of the points put before the closings
    faults: list[str]


Spoken = Turn[Stand]


@dataclass
class Sitting:
    panel: Panel
    frame: Frame
    library: Library
    personas: dict[str, Persona] = field(default_factory=dict)  # by seat; one who has left stays here
    traits: dict[str, dict[str, Prose]] = field(default_factory=dict)
    research_notes: dict[str, str] = field(default_factory=dict)  # each persona's own, for it alone
    failed_searches: list[str] = field(default_factory=list)
    left_out_personas: bool = False
    left_out_points: bool = False

    @property
    def depth(self) -> Depth:
        return DEPTHS[self.panel.run.options["depth"]]

    @property
    def skeptic(self) -> str:
        return next(seat for seat, persona in self.personas.items() if persona.skeptic)

    @property
    def spoken(self) -> list[Spoken]:
        """The turns of those who still sit."""
        return [turn for turn in self.panel.turns if turn.seat in self.panel.roster]

    @property
    def latest(self) -> dict[str, Spoken]:
        """Where each who has been heard now stands."""
        return {turn.seat: turn for turn in self.spoken}

    @property
    def heard(self) -> dict[str, str]:
        return {seat: turn.name for seat, turn in self.latest.items()}

    @property
    def questions(self) -> list[Prose]:
        """Those that members have put."""
        return [turn.position for turn in self.panel.remarks if turn.shape == Remark.Kind.QUESTION]

    def described(self, seat: str) -> dict[str, Prose]:
        """For a reader. A person's own words stay plain, as a brief's do."""
        own = without_typed_marks(self.personas[seat].own_words)
        traits = dict.fromkeys(TRAITS, Prose.of()) | self.traits[seat]
        return traits | {"identity": Prose.of(own)} if own else traits

    def who_agreed(self) -> Prose:
        """The sentence before the points that were agreed."""
        say = self.panel.say
        left = next((p.name for seat, p in self.personas.items() if seat not in self.panel.roster), "")
        return say("agreed_by_the_rest", name=left) if left else say("agreed")

    def intervened(self, kind: str) -> bool:
        return any(turn.shape == kind for turn in self.panel.turns)
