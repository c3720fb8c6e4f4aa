"""A campaign's `result` in its run's JSON, and the document beside it."""

from typing import Any

from departments.agents import AGENTS, REVIEWER
from departments.document import line_blocks, package_document
from departments.package import OpenPoint, Today
from departments.work import Work, as_text
from exports.document import Document, Paragraph
from exports.wording import Wording
from provenance.sheet import Sheet


def edition_for(today: Today, sheet: Sheet) -> tuple[Document, dict[str, Any]]:
    package, copy = today.package, today.copy()
    works = {key: copy.of(work) for key, work in package.works.items()}
    say = Wording(package.language, package.phrases)
    is_held = today.standing == "held"
    if is_held:  # the Reviewer may have approved what code did not
        works[REVIEWER.key] = works[REVIEWER.key].model_copy(
            update={"head": [], "body": [Paragraph(text=say("standing_held"))]}
        )
    result = {
        "held": is_held,
        "standing": today.standing,
        "verdict": "held" if is_held else package.works[REVIEWER.key].verdict,
        "open_points": [_point(today, point) for point in package.points],
        "claims_to_clear": [c.ref for c in package.registers.claims if c.ref not in today.cleared],
        "artifacts": [_artifact(work, say) for work in works.values()],
    }
    return package_document(today, works, sheet), result


def _point(today: Today, point: OpenPoint) -> dict[str, Any]:
    finding, decided = point.finding, today.decided.get(point.ref)
    return {
        "id": point.ref,
        "kind": "finding" if finding else "condition",
        "by": finding.by if finding else REVIEWER.key,
        "target": finding and finding.target,
        "quote": point.quote,
        "reason": point.reason,
        "claim": point.claim,
        "open": today.is_open(point),
        "decision": decided,
        "correction": today.corrected.get(point.ref),
    }


def _artifact(work: Work, say: Wording) -> dict[str, Any]:
    """A public artifact holds nothing internal: what its agent only thought stays in its drafts."""
    agent, is_public = AGENTS[work.agent], work.exposure != "internal"
    head = work.head if work.head_exposure != "internal" or not is_public else []
    return {
        "agent": agent.key,
        "name": agent.name,
        "department": agent.department,
        "public": is_public,
        "head": as_text(head),
        "lines": [{"id": n.ref, "kind": n.kind, "use": n.use, "text": n.text} for n in work.lines if n.text],
        "body": as_text([*head, *line_blocks(work.lines, say), *work.body]),
    }
