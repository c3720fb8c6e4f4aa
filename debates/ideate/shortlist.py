"""The ideas that go forward to be scored."""

import re
from typing import Annotated, Any, Generic

from pydantic import BaseModel, Field

from debates.audit import audit
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.ruling import Text
from prose.segments import Part, Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.context import fan_out
from runs.outcomes import StepFailed
from runs.replies import Row, Unreadable, read_json

FEWEST_IDEAS, MOST_IDEAS = 5, 7
SHORTLIST_TOKENS = 2_000  # three times seven ideas at the length that is asked for
IN_QUOTATION_MARKS = re.compile(r'\A\s*["“„«]([^"“”„«»]*)["”“»]\s*\Z')


class Idea(Row, Generic[Text]):
    name: Text
    gist: Text
    line: Text


class Shortlist(BaseModel, Generic[Text]):
    ideas: Annotated[list[Idea[Text]], Field(min_length=FEWEST_IDEAS, max_length=MOST_IDEAS)]


async def audit_and_shortlist(panel: Panel) -> tuple[list[Flag], list[Idea[Prose]]]:
    """Both at once. The list stays off the record, where every scorer would read it in one order."""
    # It judges nothing, so the seats' model writes it, from the cache that they filled and will read again.
    piece = Piece(
        "shortlist",
        "builder",
        panel.prompt("shortlist", cached=True),
        SHORTLIST_TOKENS,
        Shortlist[Prose],
        read_shortlist,
        schema_on_retry=Shortlist[str],
    )
    both: list[Any] = await fan_out(
        [audit(panel), panel.desk.draft(piece, panel.say.voice(Origin.SYNTHESIS))]
    )
    for result in both:
        if isinstance(result, StepFailed):
            raise result
    flags, draft = both
    return flags, (await panel.desk.enter(draft)).ideas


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
