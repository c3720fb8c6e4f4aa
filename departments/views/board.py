"""A campaign's page as the server draws it: the console's skeleton, its summary, and the record under it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from departments import models
from departments.agents import COMMS, CREATIVE, DEPARTMENTS, MARKETING, THIRTEEN, Agent
from departments.costs import Spend, spend_by_department
from departments.counts import Counts, counts_of
from departments.history import Request
from departments.package import Standing
from departments.ruling import REDONE_ON_A_BOUNCE
from departments.views.files import Files, files_of
from prose.segments import Prose
from provenance.rows import load_sheet
from runs.models import Event, Run

JOBS = {
    MARKETING: "Settle who it is for, what to say and where. The Skeptic looks for the weakest assumption.",
    CREATIVE: "Find the idea, the words and the look. The Critic refuses whatever a rival could sign.",
    COMMS: "Write the press kit and the design brief. The Reviewer can send the package back, once.",
}


class Ring(NamedTuple):
    key: str
    job: str
    seats: list[tuple[Agent, bool]]  # and whether a bounce has it work again


@dataclass
class Department:
    spend: Spend
    artifacts: list[tuple[Agent, int]]  # with the latest version of each
    handoff: dict[str, Any] | None = None
    requests: list[tuple[Request, bool]] = field(default_factory=list)  # and whether a rerun came after it


class Board:
    """Reads only what a template asks for."""

    agents = len(THIRTEEN)
    rings = tuple(
        Ring(key, JOBS[key], [(a, a in REDONE_ON_A_BOUNCE) for a in THIRTEEN if a.department == key])
        for key in DEPARTMENTS
    )

    def __init__(self, run: Run, standing: Standing | None) -> None:
        self._run, self._standing = run, standing

    def files(self) -> list[Files]:
        return files_of(self._run, self._standing) if self._standing else []

    def counts(self) -> Counts:
        return counts_of(self._run)

    def has_work(self) -> bool:
        return any(department.artifacts for department in self.departments)

    @cached_property
    def departments(self) -> list[Department]:
        versions = dict(models.Artifact.objects.filter(run=self._run).values_list("agent", "version"))
        departments = [
            Department(spend, [(a, versions[a.key]) for a, _ in ring.seats if a.key in versions])
            for ring, spend in zip(self.rings, spend_by_department(self._run), strict=True)
        ]
        log = Event.objects.filter(run=self._run, kind__in=("phase", "review", "handoff")).order_by("seq")
        at_work = departments[0]
        for kind, data in log.values_list("kind", "data"):
            if kind == "phase" and data["name"].lower() in DEPARTMENTS:
                at_work, *later = departments[DEPARTMENTS.index(data["name"].lower()) :]
                for department in (at_work, *later):  # in a rerun, they start again
                    department.handoff = None
                    department.requests = [(request, True) for request, _ in department.requests]
            elif kind == "handoff":
                at_work.handoff = data
            elif kind == "review" and data["findings"]:
                request = Request.of(data["kind"], data["target"], data["granted"], data["findings"])
                at_work.requests.append((request, False))
        return departments

    @property
    def requests(self) -> list[tuple[Request, bool]]:
        return [request for department in self.departments for request in department.requests]

    def claims(self) -> list[tuple[str, str]]:
        """The figures are read second, so that no claim can cite a newer one."""
        raised = list(models.Claim.objects.filter(run=self._run).values_list("ref", "text"))
        sheet = load_sheet(self._run.id)
        return [(ref, sheet.spell(Prose.model_validate(text))) for ref, text in raised]
