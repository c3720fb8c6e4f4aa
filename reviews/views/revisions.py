"""A run's revisions, and the approval of the latest."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, page, refusals_shown_on
from exports.editions import edition_of
from exports.html.figures import Figures
from reviews import approvals
from reviews.correcting.revisions import at_revision, revisions_of
from reviews.forms import ApprovalForm
from reviews.models import Approval
from reviews.views.reading import reading_page
from runs.actions import run_for


@page(*READ)
def revisions(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return _revisions_page(request, actor, run_id, ApprovalForm())


@page(*READ)
def revision(request: HttpRequest, actor: Actor, run_id: UUID, number: int) -> HttpResponse:
    edition = at_revision(edition_of(actor, run_id), number)
    listed = revisions_of(edition.run)
    return reading_page(request, Figures(edition), revision=listed[number - 1], latest=len(listed))


@page(*WRITE)
def approve(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run_for(actor, run_id, to="review")
    form = ApprovalForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            approvals.approve(actor, run_id, **form.cleaned_data)
            messages.success(request, "Approved for publication.")
            return redirect("revisions", run_id)
    return _revisions_page(request, actor, run_id, form)


def _revisions_page(request: HttpRequest, actor: Actor, run_id: UUID, form: ApprovalForm) -> HttpResponse:
    edition = edition_of(actor, run_id)
    run, in_force = edition.run, approvals.approval_in_force(edition)
    given = Approval.objects.filter(run=run).select_related("author").order_by("-pk")
    conflict = actor.may("review") and approvals.conflict_of_interest(actor, run)
    return form_page(
        request,
        "reviews/revisions.html",
        form,
        run=run,
        revisions=revisions_of(run)[::-1],
        version=approvals.version_of(edition),
        approval=in_force,
        ended=[approval for approval in given if approval != in_force],
        obstacle=approvals.obstacle_to_approval(edition) or conflict,
    )
