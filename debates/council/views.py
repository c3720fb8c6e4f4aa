from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.errors import NotFound
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from debates.council.check_ins import check_in, criteria_of
from debates.council.forms import CheckInForm
from debates.council.models import Ruling
from runs.actions import run_for


@page(*READ, *WRITE)
def check_ins(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run = run_for(actor, run_id, to="write" if request.method == "POST" else "read")
    ruling, form = Ruling.objects.filter(run=run).first(), CheckInForm(posted(request))
    if ruling is None:
        raise NotFound("This run has no council's ruling, so it has no check-in.")
    if form.is_valid():
        with refusals_shown_on(form):
            check_in(actor, run_id, **form.cleaned_data)
            return redirect("check-in", run_id)
    shown: dict[str, object] = {}
    if ruling.kill_on:
        criteria, entered = criteria_of(ruling), ruling.check_ins.select_related("author").reverse()
        shown = {
            "ceiling": criteria.ceiling,
            "floor": criteria.floor,
            "check_ins": [(row, criteria.money(row.spend), criteria.money(row.revenue)) for row in entered],
        }
    return form_page(request, "council/check_in.html", form, run=run, ruling=ruling, **shown)
