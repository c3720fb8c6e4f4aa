"""The three departments as a run's page shows them, replayed from the event log."""

from dataclasses import dataclass, field
from typing import Any, Literal

from departments import models
from departments.agents import AGENTS, DEPARTMENTS, THIRTEEN, Agent
from departments.costs import Spend, spend_by_department
from departments.history import Request
from departments.ruling import REDONE_ON_A_BOUNCE
from prose.segments import Prose
from provenance.rows import load_sheet
from runs.models import Event, Run

State = Literal["waiting", "working", "revising", "done", "unfinished"]
TOLD_BY = ("phase", "call", "artifact", "review", "handoff")


@dataclass
class Desk:
    agent: Agent
    state: State = "waiting"
    version: int = 0


@dataclass
class Department:
    spend: Spend
    desks: list[Desk]
    handoff: dict[str, Any] | None = None
    requests: list[tuple[Request, bool]] = field(default_factory=list)  # and whether a rerun came after it


class Board:
    def __init__(self, run: Run) -> None:
        self._run, self._at_work = run, ""
        self._desks = {agent.key: Desk(agent) for agent in THIRTEEN}
        self._departments = {
            spend.department: Department(
                spend, [desk for desk in self._desks.values() if desk.agent.department == spend.department]
            )
            for spend in spend_by_department(run)
        }
        log = Event.objects.filter(run=run, kind__in=TOLD_BY).order_by("seq")
        for kind, data in log.values_list("kind", "data"):
            self._take(kind, data)
        self._bring_up_to_now()

    @property
    def departments(self) -> list[Department]:
        return list(self._departments.values())

    @property
    def requests(self) -> list[tuple[Request, bool]]:
        return [request for department in self.departments for request in department.requests]

    def claims(self) -> list[tuple[str, str]]:
        """The figures are read second, so that no claim can cite a newer one."""
        raised = list(models.Claim.objects.filter(run=self._run).values_list("ref", "text"))
        sheet = load_sheet(self._run.id)
        return [(ref, sheet.spell(Prose.model_validate(text))) for ref, text in raised]

    def _take(self, kind: str, data: dict[str, Any]) -> None:
        match kind:
            case "phase" if data["name"].lower() in DEPARTMENTS:
                self._begin(data["name"].lower())
            case "call":
                called = data["step"].removeprefix("repair.").split(".")[1:2]
                if called and (desk := self._desks.get(called[0])) and desk.state == "waiting":
                    desk.state = "working"
            case "artifact":
                desk = self._desks[data["agent"]]
                desk.state, desk.version = "done", data["version"]
            case "review" if data["findings"]:
                self._send_back(data)
            case "handoff":
                self._departments[data["department"]].handoff = data

    def _begin(self, name: str) -> None:
        """In a rerun, this department and those after it start again."""
        self._at_work = name
        for department in self.departments[DEPARTMENTS.index(name) :]:
            department.handoff = None
            department.requests = [(request, True) for request, _ in department.requests]
            for desk in department.desks:
                desk.state = "waiting"

    def _send_back(self, review: dict[str, Any]) -> None:
        request = Request.of(review["kind"], review["target"], review["granted"], review["findings"])
        department = self._departments[self._at_work]
        department.requests.append((request, False))
        if request.granted:
            redone = [a.key for a in REDONE_ON_A_BOUNCE] if request.kind == "bounce" else [review["target"]]
            for desk in department.desks:
                if _rules(desk.agent) and not set(redone).isdisjoint(desk.agent.needs):
                    desk.state = "waiting"
            for key in redone:
                self._desks[key].state = "revising"

    def _bring_up_to_now(self) -> None:
        """The log tells of a call only when it ends, so who has begun follows from what each agent needs."""
        states = {key: desk.state for key, desk in self._desks.items()}
        for desk in self._desks.values():
            if not self._run.is_active:
                desk.state = "unfinished" if desk.state in ("working", "revising") else desk.state
            elif desk.state == "waiting" and desk.agent.department == self._at_work:
                desk.state = "working" if _can_begin(desk.agent, states) else "waiting"


def _rules(agent: Agent) -> bool:
    return not agent.parts


def _can_begin(agent: Agent, states: dict[str, State]) -> bool:
    """A builder needs only another's head. A ruling is made on whole work, and is waited for whole."""
    return "revising" not in states.values() and all(
        states[key] == "done" if _rules(agent) or _rules(AGENTS[key]) else states[key] != "waiting"
        for key in agent.needs
        if key in states
    )
