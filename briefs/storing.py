"""From prose and settled points to a version's row. Callers have checked who may write it."""

import re
from collections.abc import Callable, Mapping
from itertools import accumulate
from uuid import UUID

from accounts.errors import Refused
from briefs.fields import QUESTIONS, budget_in
from briefs.models import Brief, BriefVersion
from briefs.reading import tidy, tidy_remark
from prose.scanner import scan
from runs.models import Run

MOST_FIGURES = 3_000  # some thirty pages of tables
STRETCH = re.compile(r".{1,8000}(?:\n|\Z)|.{1,8000}\s|.{8000}", re.DOTALL)  # to a line's end, if it can

Words = tuple[str, dict[str, str]]  # a version's prose, and its settled points


def prose_from(text: str, settled: Mapping[str, str]) -> str:
    return tidy(text) if text.strip() or not settled else ""


def amend_for(run: Run, author_id: UUID, amended: Callable[[BriefVersion], Words]) -> None:
    """Moves the run to its own version, amended. Changes made since stay in the newest, amended alike."""
    brief = Brief.objects.select_for_update(no_key=True).get(pk=run.brief_version.brief_id)
    own, newest = amended(run.brief_version), amended(brief.latest)
    run.brief_version = store_version(author_id, brief, *own)
    run.save(update_fields=["brief_version"])
    if newest != own:
        store_version(author_id, brief, *newest)


def store_version(author_id: UUID, brief: Brief, prose: str, settled: Mapping[str, str]) -> BriefVersion:
    text, spans = prose + "\n" * bool(prose and settled), {}
    for field in (field for field in QUESTIONS if field in settled):
        value = " ".join(tidy_remark(settled[field], f"The {field}").split())
        if field == "budget":
            budget_in(value)
        text += "\n" * bool(text) + f"{field.capitalize()}: {value}"
        spans[field] = (len(text) - len(value), len(text))
    _refuse_too_many_figures(text)
    locked = Brief.objects.select_for_update(no_key=True).get(pk=brief.pk)
    return BriefVersion.objects.create(
        brief=brief,
        number=locked.versions.count() + 1,
        text=text,
        prose_length=len(prose),
        settled=spans,
        author_id=author_id,
    )


def _refuse_too_many_figures(text: str) -> None:
    """Each is listed in every prompt. They are counted a stretch at a time, to stop at the first too many."""
    if len(text) <= 2 * MOST_FIGURES:  # it cannot hold that many
        return
    counts = accumulate(len(scan(stretch[0])) for stretch in STRETCH.finditer(text))
    if any(count > MOST_FIGURES for count in counts):
        raise Refused(f"The brief has more than {MOST_FIGURES:,} figures. Leave out its largest tables.")
