"""An artifact's page: its drafts, newest first."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.safestring import SafeString

from accounts.actors import Actor
from accounts.views.door import READ, page
from departments import models
from departments.agents import THIRTEEN
from departments.document import line_blocks
from departments.history import DRAFT_WARNING, history_of
from departments.package import english_words
from departments.standing import standing_of
from departments.work import Work
from exports.editions import Edition
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.elements import joined
from exports.html.figures import Figures
from exports.wording import Wording
from provenance.rows import load_sheet


@page(*READ)
def artifact(request: HttpRequest, actor: Actor, run_id: UUID, agent: str) -> HttpResponse:
    history = history_of(actor, run_id, agent)
    sheet, standing = load_sheet(run_id), standing_of(history.run)
    # With no document, since a run that was stopped has none.
    writer = DocumentWriter(
        CardWriter(Figures(Edition(history.run, None, None, sheet, sheet)), {}, {}, False)
    )
    drafted = set(models.Artifact.objects.filter(run=run_id).values_list("agent", flat=True))
    context = {
        "run": history.run,
        "agent": history.agent,
        "others": [agent for agent in THIRTEEN if agent.key in drafted],
        "versions": [(version, _drawn(version.row.work, writer)) for version in reversed(history.versions)],
        "standing": standing,
        "warning": DRAFT_WARNING,
    }
    return TemplateResponse(request, "departments/artifact.html", context)


def _drawn(stored: str, writer: DocumentWriter) -> SafeString:
    work, say = Work.model_validate_json(stored), Wording("en", english_words())
    return joined(map(writer.block, [*work.head, *line_blocks(work.lines, say), *work.body]))
