"""The ideas that go forward to be scored."""

import re
from typing import Annotated, Generic

from pydantic import BaseModel, Field

from debates.audit import Audit, audit_for, read_flags
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.briefing import lines_for_prompt
from debates.verdict.ruling import Text
from prose.segments import Part, Prose
from provenance.scribe import Scribe
from runs.prompts import quoted
from runs.replies import Row, Unreadable, read_json

FEWEST_IDEAS, MOST_IDEAS = 5, 7
IN_QUOTATION_MARKS = re.compile(r'\A\s*["“„«]([^"“”„«»]*)["”“»]\s*\Z')


class Idea(Row, Generic[Text]):
    name: Text
    gist: Text
    line: Text


class Shortlist(BaseModel, Generic[Text]):
    ideas: Annotated[list[Idea[Text]], Field(min_length=FEWEST_IDEAS, max_length=MOST_IDEAS)]


class AuditAndShortlist(Shortlist[str], Audit):
    pass


class Reviewed(BaseModel):
    flags: list[Flag]
    ideas: list[Idea[Prose]]


async def audit_and_shortlist(panel: Panel) -> tuple[list[Flag], list[Idea[Prose]]]:
    """The auditor does both: it has the whole debate before it, and none of the ideas is its own."""

    def build(reply: str, scribe: Scribe) -> Reviewed:
        return Reviewed(flags=read_flags(panel, reply, scribe), ideas=read_shortlist(reply, scribe).ideas)

    reviewed = await audit_for(panel, Reviewed, build, AuditAndShortlist, lambda found: found.flags)
    sheet = panel.register
    # By name, so that no reader learns which idea the auditor thought of first.
    by_name = sorted(reviewed.ideas, key=lambda idea: sheet.unmarked(idea.name).casefold())
    panel.record.append(quoted("shortlist", lines_for_prompt(sheet, map(_described, by_name))))
    return reviewed.flags, reviewed.ideas


def _described(idea: Idea[Prose]) -> tuple[Part, ...]:
    return idea.name, ": ", idea.gist, " Line: ", idea.line


def read_shortlist(reply: str, scribe: Scribe) -> Shortlist[Prose]:
    written = read_json(Shortlist[str], reply)
    for idea in written.ideas:
        idea.line = IN_QUOTATION_MARKS.sub(r"\1", idea.line)  # the document sets it off itself
    shortlist = scribe.shape(written, Shortlist[Prose])
    for field in Idea.model_fields:
        texts = [scribe.register.unmarked(getattr(idea, field)) for idea in shortlist.ideas]
        if len({" ".join(text.casefold().split()) for text in texts if text}) < len(shortlist.ideas):
            raise Unreadable(f"Every idea needs a {field} of its own: none may be empty or repeated.")
    return shortlist
