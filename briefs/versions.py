"""A brief changes by gaining a version. Each action is called inside the actor's tenant."""

from collections.abc import Mapping
from uuid import UUID

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from briefs.actions import brief_to_change
from briefs.fields import QUESTIONS
from briefs.models import Brief, BriefVersion
from briefs.storing import prose_from, store_version


def revise_brief(
    actor: Actor,
    brief_id: UUID | str,
    text: str | None = None,
    settled: Mapping[str, str] | None = None,
    *,
    based_on: int | None = None,
) -> BriefVersion:
    """With no `text` the words stay. Points stay settled unless `settled` changes or empties them."""
    brief = brief_to_change(actor, brief_id, based_on)
    latest, points = brief.latest, _merged(brief.latest, settled or {})
    prose = latest.prose if text is None else prose_from(text, points)
    if (prose, points) == (latest.prose, latest.settlements):
        raise Refused(f"Nothing differs from version {latest.number}. Change something, or add a file.")
    return _recorded(actor, "brief.revised", store_version(actor.user_id, brief, prose, points))


def settle_points(actor: Actor, brief_id: UUID | str, points: Mapping[str, str]) -> BriefVersion:
    """For staff and for a client's user alike: it starts nothing. With nothing new, it adds no version."""
    brief = brief_to_change(actor, brief_id)
    latest, settled = brief.latest, _merged(brief.latest, points)
    if settled == latest.settlements:
        return latest
    version = store_version(actor.user_id, brief, prose_from(latest.prose, settled), settled)
    return _recorded(actor, "brief.settled", version)


def version_numbered(brief: Brief, number: int) -> BriefVersion:
    for version in brief.versions.all():
        if version.number == number:
            return version
    raise NotFound(f"This brief has no version {number}. Its newest is {brief.latest.number}.")


def _merged(version: BriefVersion, points: Mapping[str, str]) -> dict[str, str]:
    if unknown := points.keys() - QUESTIONS.keys():
        raise Refused(f"There is no point {min(unknown)!r}. Choose from: {', '.join(QUESTIONS)}.")
    merged = version.settlements | dict(points)
    return {point: " ".join(value.split()) for point, value in merged.items() if value.strip()}


def _recorded(actor: Actor, action: str, version: BriefVersion) -> BriefVersion:
    record(actor, action, version.brief, version=version.number)
    return version
