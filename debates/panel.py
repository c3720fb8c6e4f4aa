"""A panel at work: its seats, its register, and the record that every later prompt begins with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from debates.remarks import close_floor, invite_remarks, take_remarks
from debates.seats import AUDITOR, Seat
from debates.transcript import AnyTurn, Round, Stage
from exports.wording import Wording
from prose.segments import Cite, Prose
from provenance.desk import Desk
from provenance.register import Register
from providers.types import Model
from runs.context import RunContext
from runs.prompts import Prompt, quoted

PROMPTS = Path(__file__).parent / "prompts"
WORDS = Path(__file__).with_name("wording.toml")


@dataclass
class Panel:
    run: RunContext
    desk: Desk
    say: Wording
    today: date
    phases: Sequence[str]
    seats: dict[str, Seat]  # every part, the judge's too
    roster: list[str]  # those who argue
    spokesperson: str
    budgets: list[Cite] = field(default_factory=list)  # each place where the brief gives its budget
    told: dict[str, Prose] = field(default_factory=dict)  # the brief's own words for each point
    readings: dict[str, Prose] = field(default_factory=dict)
    record: list[str] = field(default_factory=list)  # it only grows, so each call reads the last one's cache
    rounds: list[Round[Any]] = field(default_factory=list)
    judges: list[str] = field(default_factory=list)  # seats that have ruled
    remarks: list[AnyTurn] = field(default_factory=list)  # what members put to it
    rounds_at_last_break: int | None = 0  # None once members can no longer be heard
    rosters_shown: list[list[dict[str, object]]] = field(default_factory=list)

    @property
    def register(self) -> Register:
        return self.desk.register

    @property
    def budget(self) -> Cite:
        """For a format that needs one."""
        return self.budgets[0]

    @property
    def turns(self) -> list[AnyTurn]:
        return [turn for held in self.rounds for turn in held.turns]

    @property
    def names(self) -> dict[str, str]:
        return {key: seat.name for key, seat in self.seats.items()}

    @property
    def roster_names(self) -> dict[str, str]:
        return {key: self.seats[key].name for key in self.roster}

    def seat_names(self) -> str:
        return ", ".join(self.roster_names.values())

    def heard_besides(self, seat: str) -> dict[str, str]:
        return {turn.seat: turn.name for turn in self.turns if turn.seat != seat and turn.seat in self.roster}

    def model_of(self, seat: str) -> Model:
        profile = self.run.profile
        return profile.seats.get(seat) or profile.models[self.seats[seat].role]

    def mandate_of(self, seat: str) -> str:
        if own := self.seats[seat].mandate:
            return self.run.words("own_seat", mandate=quoted("mandate", own))
        return self.run.words(f"seats/{seat}")

    def number_for(self, stage: Stage) -> int:
        if not self.rounds:
            return 1
        return self.rounds[-1].number + (self.rounds[-1].title != stage.title)

    def prompt(
        self,
        name: str,
        /,
        *,
        cached: bool = False,
        also: Sequence[str] = (),
        record: Sequence[str] | None = None,
        **values: object,
    ) -> Prompt:
        """`also` is shown after the record, without joining it. `record` is for a call that reads less."""
        system = f"{self.run.words('house')}\n\n{self.run.words('references')}"
        shared = (*(self.record if record is None else record), *also)
        return Prompt(system, shared, self.run.words(name, **values), cached)

    async def begin(self, phase: str, *, closing: bool = False) -> None:
        """Members are heard first. `closing` marks the last phase that can still take them into account."""
        await self.hear_members(phase, closing=closing)
        await self.run.begin(phase, self.phases)
        await self.show_seats()

    async def show_seats(self, *called: str) -> None:
        """Tells those who watch who sits, if that has changed."""
        officers = [seat for seat in (AUDITOR.key, self.spokesperson, *called) if seat in self.seats]
        sitting: list[dict[str, object]] = [
            {"seat": seat, "name": self.seats[seat].name, "argues": seat in self.roster}
            for seat in dict.fromkeys([*self.roster, *officers])
        ]
        if self.roster and [sitting] != self.rosters_shown[-1:]:  # recalled for a follow-up, it has no roster
            self.rosters_shown.append(sitting)
            await self.run.announce(f"roster.{len(self.rosters_shown)}", "roster", seats=sitting)

    async def hear_members(self, phase: str, *, closing: bool = False) -> None:
        """The break before a phase, or before a further round within one."""
        if self.rounds_at_last_break is not None:
            if self.run.options["pause"] and len(self.rounds) > self.rounds_at_last_break:
                await invite_remarks(self.run, phase)
            if closing:
                await close_floor(self.run)
            await take_remarks(self, phase)
            self.rounds_at_last_break = None if closing else len(self.rounds)
