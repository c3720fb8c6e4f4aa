"""A new version of a brief from more files."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from accounts.actors import Actor
from briefs.actions import brief_to_change
from briefs.models import BriefVersion
from briefs.uploads.actions import keep_files, read_for
from briefs.versions import revise_brief


def revise_with_files(
    actor: Actor,
    brief_id: UUID | str,
    text: str | None,
    files: Sequence[tuple[str, bytes]],
    settled: Mapping[str, str] | None = None,
    *,
    based_on: int | None = None,
) -> BriefVersion:
    """What the files say follows `text`, or with none the words that the brief has."""
    brief = brief_to_change(actor, brief_id, based_on)
    if files:
        read = read_for(actor, brief.latest.prose if text is None else text, files)
        keep_files(actor, brief, read.files)
        text = read.text
    return revise_brief(actor, brief.id, text, settled)
