"""The answer to a follow-up is held to the debate's rules: no source but the record's, and no agreement."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from debates.topic.agreement import without_claims
from debates.topic.citing import Library, Page
from debates.topic.closing import Point, agreed_of
from debates.topic.sitting import Sitting
from debates.transcript import Speech
from exports.wording import Wording
from prose.segments import Prose
from provenance.scribe import Scribe


class Kept(BaseModel):
    topic: str
    researched: bool
    pages: dict[int, Page]
    agreement: Prose  # as code counted it


def kept_for_follow_ups(sitting: Sitting, points: Sequence[Point]) -> Kept:
    library, agreed = sitting.library, agreed_of(points)
    counted = [sitting.who_agreed(), *agreed] if agreed else [sitting.panel.say("nothing_agreed")]
    return Kept(
        topic=library.topic,
        researched=library.researched,
        pages=library.pages,
        agreement=Prose.joined(" ", counted),
    )


def read_follow_up(say: Wording, minuted: dict[str, Any], scribe: Scribe, reply: str) -> Speech[None]:
    """Where it reports an agreement, the count from the closings stands in its place."""
    kept = Kept.model_validate(minuted)
    library = Library(say, kept.topic, kept.researched, kept.pages)
    words, claims = without_claims(reply)
    said = Prose.joined(" ", [library.evidence(scribe, words), kept.agreement if claims else ""])
    return Speech(position=Prose.of(), reasoning=said, notes=library.notes_on(said), shape=None)
