from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, page
from briefs.differences import differences
from exports.html.figures import Figures
from exports.reruns import comparison_of


@page(*READ)
def changes(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    comparison = comparison_of(actor, run_id, request.GET.get("against"))
    earlier, run = comparison.before.run, comparison.after.run
    context = {
        "comparison": comparison,
        "run": run,
        "earlier": earlier,
        "was": Figures(comparison.before),
        "now": Figures(comparison.after),
        "passages": differences(earlier.brief_version.text, run.brief_version.text),
    }
    return TemplateResponse(request, "exports/changes.html", context)
