"""The parts of a run's page that change. They are rendered from rows, with the page or on their own."""

from functools import cached_property
from typing import Any, Literal, NamedTuple
from uuid import UUID

from accounts.actors import Actor
from debates.colours import colour_of
from debates.formats import debates
from debates.minutes import minutes_of
from debates.remarks import floor_is_open
from departments.package import Standing
from departments.standing import standing_of
from departments.views.board import Board
from exports.editions import edition_of
from exports.html.figures import Figures
from exports.models import Deliverable
from runs.actions import run_for, runs_for
from runs.formats import format_of
from runs.models import Call, Event, Status
from runs.views.transcript import Transcript

# Each is a template in `runs/`, with the kinds of event after which the page asks for it again.
REGIONS = {
    "status": ("status",),
    "actions": ("status", "published"),
    "asides": ("status", "published"),
    "tabs": ("status", "published"),
    "working_brief": ("working_brief",),
    "transcript": ("status", "turn", "absent", "flag", "remark"),
    "floor": ("status", "floor_closed"),
    "departments": ("status", "phase", "published", "artifact", "review", "handoff", "claims"),
    "ending": ("status",),
    "ledger": ("status", "call"),
}


class Phase(NamedTuple):
    name: str
    state: str  # past, current or ahead


class RunState:
    """Reads only what a template asks for."""

    def __init__(self, actor: Actor, run_id: UUID) -> None:
        self.actor = actor
        self.run = runs_for(actor).get(pk=run_for(actor, run_id).pk)

    @cached_property
    def has_document(self) -> bool:
        return Deliverable.objects.filter(run=self.run).exists()

    @cached_property
    def board(self) -> Board | None:
        return Board(self.run, self.standing) if self.run.format == "campaign" else None

    @cached_property
    def standing(self) -> Standing | None:
        return standing_of(self.run)

    @cached_property
    def phases(self) -> list[Phase]:
        latest = Event.objects.filter(run=self.run, kind="phase").order_by("seq").last()
        if latest is None:
            return []
        now = latest.data["number"] + (self.run.concluded or self.run.status == Status.PARTIAL)
        return [
            Phase(name, "past" if number < now else "current" if number == now else "ahead")
            for number, name in enumerate(latest.data["phases"], 1)
        ]

    @cached_property
    def working_brief(self) -> list[dict[str, Any]]:
        shown = Event.objects.filter(run=self.run, kind="working_brief").first()
        return shown.data["parts"] if shown else []

    @cached_property
    def calls(self) -> list[dict[str, Any]]:
        raw_replies = dict(self.run.calls.filter(outcome=Call.Outcome.REJECTED).values_list("pk", "reply"))
        return [
            {"step": call.step, "model": call.model, "outcome": call.outcome, "error": call.error}
            | {"amounts": _amounts(call), "raw_reply": raw_replies.get(call.pk)}
            for call in self.run.calls.defer("reply")
        ]

    @cached_property
    def said(self) -> tuple[Figures, Transcript]:
        """The figures first: reading them locks a run under way, so no turn can cite a newer one."""
        figures = Figures(edition_of(self.actor, self.run.id))
        return figures, Transcript.of(format_of(self.run.format).records(self.run))

    @property
    def is_debate(self) -> bool:
        return self.run.format in debates()

    @cached_property
    def floor(self) -> Literal["open", "closed", ""]:
        """Empty for a format with no panel, and for a loaded run, whose panel sat elsewhere."""
        if not self.is_debate or self.run.loaded_at:
            return ""
        return "open" if floor_is_open(self.run) else "closed"

    @cached_property
    def colours(self) -> dict[str, int]:
        """Of every seat that may appear on the canvas."""
        own = [seat.key for seat in debates()[self.run.format].seating.seats]
        guests = [guest["key"] for guest in self.run.options.get("guests", ())]
        return {seat: colour_of(self.run, seat) for seat in own + guests}

    @cached_property
    def seats_to_ask(self) -> dict[str, str]:
        return minutes.names if self.run.concluded and (minutes := minutes_of(self.run)) else {}


def _amounts(call: Call) -> list[str]:
    about = "about " * call.estimated
    tokens = (call.input_tokens, call.cache_read_tokens, call.cache_write_tokens, call.output_tokens)
    cost = "unknown" if call.cost_usd is None else f"{about}${call.cost_usd:.4f}"
    return [*(f"{count:,}" for count in tokens), f"{call.seconds:.1f}", cost]
