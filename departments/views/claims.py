"""The Claims tab: what only a person can settle. Each of its forms comes back as typed if it is refused."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.actors import Actor
from accounts.errors import NotFound
from accounts.views.door import READ, WRITE, page, refusals_shown_on
from departments.actions import clear_claim, decide_point, rerun_department, withdraw_clearance
from departments.agents import DEPARTMENTS
from departments.claim_blocks import places_of
from departments.forms import ClearanceForm, DecisionForm, FormAbout, WithdrawalForm
from departments.package import OpenPoint
from departments.records import package_today
from departments.views.files import files_of
from exports.editions import Edition
from exports.html.figures import Figures
from runs.actions import run_for


@page(*READ)
def claims(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return _claims_page(request, actor, run_id)


@page(*WRITE)
def clear(request: HttpRequest, actor: Actor, run_id: UUID, ref: str) -> HttpResponse:
    return _settle(request, actor, run_id, ClearanceForm(ref, request.POST), clear_claim)


@page(*WRITE)
def withdraw(request: HttpRequest, actor: Actor, run_id: UUID, ref: str) -> HttpResponse:
    return _settle(request, actor, run_id, WithdrawalForm(ref, request.POST), withdraw_clearance)


@page(*WRITE)
def decide(request: HttpRequest, actor: Actor, run_id: UUID, ref: str) -> HttpResponse:
    return _settle(request, actor, run_id, DecisionForm(ref, request.POST), decide_point)


@page(*WRITE)
def rerun(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return redirect("run", rerun_department(actor, run_id, request.POST.get("department", "")).id)


def _settle(
    request: HttpRequest, actor: Actor, run_id: UUID, form: FormAbout, action: Callable[..., object]
) -> HttpResponse:
    run_for(actor, run_id, to="control")
    if form.is_valid():
        with refusals_shown_on(form):
            action(actor, run_id, form.ref, **form.cleaned_data)
            return redirect(reverse("claims", args=[run_id], fragment=form.ref))
    return _claims_page(request, actor, run_id, form)


def _claims_page(
    request: HttpRequest, actor: Actor, run_id: UUID, refused: FormAbout | None = None
) -> HttpResponse:
    run = run_for(actor, run_id)
    if not (read := package_today(run)):
        raise NotFound(f"This {run.format} run is {run.status}, and has no package with claims to clear.")
    today, sheet = read
    registers, may_settle = today.package.registers, actor.may("control") and run.concluded
    places = places_of(today.package)

    def form_for(kind: type[FormAbout], ref: str, applies: bool) -> FormAbout | None:
        """A refused form is shown even if a colleague has since settled the matter, since it says so."""
        if isinstance(refused, kind) and refused.ref == ref:
            return refused
        return (
            kind(ref)
            if applies and (actor.may("control") if kind is WithdrawalForm else may_settle)
            else None
        )

    def may_decide(point: OpenPoint) -> bool:
        return today.is_open(point) and (not point.finding or actor.may("review"))

    context: dict[str, Any] = {
        "run": run,
        "figures": Figures(Edition(run, None, None, sheet, sheet)),
        "standing": today.standing,
        "files": files_of(run, today.standing),
        "may_settle": may_settle,
        "departments": DEPARTMENTS,
        "client_bans": registers.client_bans,
        "points": [
            {
                "point": point,
                "is_open": today.is_open(point),
                "is_cleared": point.claim in today.cleared,
                "decided": today.decided.get(point.ref),
                "corrected": today.corrected.get(point.ref),
                "form": form_for(DecisionForm, point.ref, may_decide(point)),
            }
            for point in sorted(today.package.points, key=lambda point: not today.is_open(point))
        ],
        "claims": [
            {
                "claim": claim,
                "places": places[claim.ref],
                "banned": registers.banned_for(claim.ref),
                "substitutes": registers.substitutes_for(claim.ref),
                "cleared": today.cleared.get(claim.ref),
                "clearing": form_for(ClearanceForm, claim.ref, claim.ref not in today.cleared),
                "withdrawing": form_for(WithdrawalForm, claim.ref, claim.ref in today.cleared),
            }
            for claim in registers.claims
        ],
    }
    status = HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK
    return TemplateResponse(request, "departments/claims.html", context, status=status)
