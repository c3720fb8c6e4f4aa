"""The ideas that go forward to be scored."""

from typing import Annotated, Generic

from pydantic import BaseModel, Field

from debates.moves import judgement
from debates.panel import Panel
from debates.seats import CHAIR
from debates.verdict.ruling import Text
from prose.segments import Part, Prose
from provenance.scribe import Scribe
from runs.replies import Unreadable, read_json

FEWEST_IDEAS, MOST_IDEAS = 5, 7
SHORTLIST_TOKENS = 2_000  # three times seven ideas at the length that is asked for


class Idea(BaseModel, Generic[Text]):
    name: Text
    gist: Text
    line: Text


class Shortlist(BaseModel, Generic[Text]):
    ideas: Annotated[list[Idea[Text]], Field(min_length=FEWEST_IDEAS, max_length=MOST_IDEAS)]


async def draw_up_shortlist(panel: Panel) -> list[Idea[Prose]]:
    """It stays off the record, where every scorer would read it in the chair's order."""
    shortlist = await judgement(
        panel,
        "shortlist",
        CHAIR.key,
        "shortlist",
        Shortlist[Prose],
        _build,
        max_tokens=SHORTLIST_TOKENS,
        schema=Shortlist[str],
    )
    return shortlist.ideas


def described(idea: Idea[Prose]) -> tuple[Part, ...]:
    return idea.name, ": ", idea.gist, " Line: ", idea.line


def _build(reply: str, scribe: Scribe) -> Shortlist[Prose]:
    shortlist = read_json(Shortlist[str], reply)
    for field in Idea.model_fields:
        texts = {" ".join(getattr(idea, field).casefold().split()) for idea in shortlist.ideas}
        if len(texts - {""}) < len(shortlist.ideas):
            raise Unreadable(f"Every idea needs a {field} of its own: none may be empty or repeated.")
    for idea in shortlist.ideas:
        idea.line = idea.line.strip().strip('"“”„«»')  # the document sets it off itself
    return scribe.shape(shortlist, Shortlist[Prose])
