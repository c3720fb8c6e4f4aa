"""Every version of an artifact, and what changed from each to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, Literal, NamedTuple
from uuid import UUID

from accounts.actors import Actor
from accounts.errors import NotFound
from departments import models
from departments.agents import AGENTS, THIRTEEN, Agent
from departments.findings import CODE
from prose.references import as_shown, without_typed_marks
from runs.actions import run_for
from runs.models import Run

DRAFT_WARNING = "Drafts may hold wording that nobody has cleared. Publish only from the document."
LINE = re.compile(r"[^\n]*\n+|[^\n]+")
WORD = re.compile(r"\s*\S+|\s+")  # with the space before it, so that the last of a line is like any other
LEAST_LIKENESS = 0.4  # below this two passages share little but "the" and "of", and marking those is noise


class Piece(NamedTuple):
    op: Literal["same", "removed", "added"]
    text: str


class Stretch(NamedTuple):
    """Whole lines, which either all stand as they were or all changed."""

    changed: bool
    pieces: list[Piece]


class Objection(NamedTuple):
    by: str
    target: str
    quote: str
    reason: str


class Request(NamedTuple):
    """A reject or a bounce, in the words that every door uses for it."""

    kind: str
    title: str
    granted: bool
    objections: list[Objection]

    @classmethod
    def of(cls, kind: str, target: str, granted: bool, findings: list[dict[str, Any]]) -> "Request":
        objections = [
            Objection(name_of(f["by"]), f["target"], without_typed_marks(f["quote"]), _as_said(f["reason"]))
            for f in findings
        ]
        who = " and ".join(dict.fromkeys(objection.by for objection in objections))
        what = "bounced the package to Creative" if kind == "bounce" else f"rejected {name_of(target)}"
        return cls(kind, f"{who[:1].upper()}{who[1:]} {what}", granted, objections)

    @property
    def outcome(self) -> str:
        if self.granted:
            return "Granted"
        is_quoted = any(objection.quote for objection in self.objections)
        return "Not granted: past the bounds" if is_quoted else "Not granted: its quote is not in the work"


@dataclass(frozen=True)
class Version:
    row: models.Artifact
    before: models.Artifact | None

    @cached_property
    def cause(self) -> Request | None:
        review = self.row.after
        return Request.of(review.kind, review.target, review.granted, review.findings) if review else None

    @property
    def why(self) -> str:
        if self.cause:
            return self.cause.title
        return "Written again in a rerun" if self.before else "First draft"

    @cached_property
    def stretches(self) -> list[Stretch]:
        return diff(self.before.text, self.row.text) if self.before else []

    @property
    def is_changed(self) -> bool:
        return any(stretch.changed for stretch in self.stretches)


class History(NamedTuple):
    run: Run
    agent: Agent
    versions: list[Version]  # oldest first


def history_of(actor: Actor, run_id: UUID | str, agent_key: str) -> History:
    run, agents = run_for(actor, run_id), {agent.key: agent for agent in THIRTEEN}
    if not (agent := agents.get(agent_key.strip().lower())):
        raise NotFound(f"There is no agent {agent_key!r}. Choose from: {', '.join(agents)}.")
    rows = list(models.Artifact.objects.filter(run=run, agent=agent.key).select_related("after"))
    if not rows:
        raise NotFound(f"This {run.format} run is {run.status}, and has no work by {agent.name}.")
    return History(run, agent, list(map(Version, rows, [None, *rows])))


def history_json(history: History) -> dict[str, Any]:
    agent = history.agent
    return {
        "agent": agent.key,
        "name": agent.name,
        "department": agent.department,
        "notice": DRAFT_WARNING,
        "versions": [
            {
                "version": version.row.version,
                "created_at": version.row.created_at.isoformat(),
                "review": version.row.after_id,
                "why": version.why,
                "text": version.row.text,
                "diff": [piece._asdict() for stretch in version.stretches for piece in stretch.pieces],
            }
            for version in history.versions
        ],
    }


def diff(old: str, new: str) -> list[Stretch]:
    """Lines first, and words only within those that differ: words throughout would be quadratic."""
    before, after = LINE.findall(old), LINE.findall(new)
    stretches = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        was, now = "".join(before[i:i_end]), "".join(after[j:j_end])
        pieces = [Piece("same", now)] if tag == "equal" else _word_by_word(was, now)
        stretches.append(Stretch(tag != "equal", [piece for piece in pieces if piece.text]))
    return stretches


def _word_by_word(old: str, new: str) -> Iterator[Piece]:
    before, after = WORD.findall(old), WORD.findall(new)
    matcher = SequenceMatcher(None, before, after)
    if matcher.ratio() < LEAST_LIKENESS:
        yield from (Piece("removed", old), Piece("added", new))
        return
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        was, now = "".join(before[i:i_end]), "".join(after[j:j_end])
        yield from [Piece("same", now)] if tag == "equal" else [Piece("removed", was), Piece("added", now)]


def name_of(key: str) -> str:
    return "code" if key == CODE else AGENTS[key].name


def _as_said(reason: str) -> str:
    return without_typed_marks(as_shown(reason))
