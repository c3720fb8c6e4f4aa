"""The ideas that go forward to be scored."""

import re
from typing import Annotated, Generic

from pydantic import BaseModel, Field

from debates.moves import judgement
from debates.panel import Panel
from debates.seats import CHAIR
from debates.verdict.ruling import Text
from prose.segments import Part, Prose
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Unreadable, read_json

FEWEST_IDEAS, MOST_IDEAS = 5, 7
SHORTLIST_TOKENS = 2_000  # three times seven ideas at the length that is asked for
IN_QUOTATION_MARKS = re.compile(r'\A\s*["“„«]([^"“”„«»]*)["”“»]\s*\Z')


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
        read_shortlist,
        max_tokens=SHORTLIST_TOKENS,
        schema=Shortlist[str],
    )
    return shortlist.ideas


def described(idea: Idea[Prose]) -> tuple[Part, ...]:
    return idea.name, ": ", idea.gist, " Line: ", idea.line


def read_shortlist(reply: str, scribe: Scribe) -> Shortlist[Prose]:
    written = read_json(Shortlist[str], reply)
    for idea in written.ideas:
        idea.line = IN_QUOTATION_MARKS.sub(r"\1", idea.line)  # the document sets it off itself
    shortlist = scribe.shape(written, Shortlist[Prose])
    for field in Idea.model_fields:
        texts = [wording_of(getattr(idea, field), scribe.register) for idea in shortlist.ideas]
        if len({" ".join(text.casefold().split()) for text in texts if text}) < len(shortlist.ideas):
            raise Unreadable(f"Every idea needs a {field} of its own: none may be empty or repeated.")
    return shortlist


def wording_of(prose: Prose, sheet: Sheet) -> str:
    """With no marks or ids, so that two passages can be compared."""
    return prose.spell(lambda ref: sheet.figures[ref].text)
