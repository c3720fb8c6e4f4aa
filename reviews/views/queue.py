"""The queue, and one of its items. A form that is refused comes back as typed, on its item's own page."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, page, refusals_shown_on
from reviews.forms import DecisionForm, FilterForm, ItemForm, ReworkForm, SignOffForm
from reviews.models import Item
from reviews.queue import actions
from runs.models import Run

ITEMS_ON_A_PAGE = 15  # about what one campaign brings
FORMS: dict[str, tuple[type[ItemForm], str]] = {  # each with the choice that calls for it
    "deciding": (DecisionForm, "uphold"),
    "signing": (SignOffForm, "sign"),
    "reworking": (ReworkForm, "rework"),
}


@page(*READ)
def queue(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require("review")
    filters = FilterForm(request.GET)
    if not filters.is_valid():
        raise Refused(f"The queue has no such {' or '.join(filters.errors)}.")
    asked = filters.cleaned_data
    items = actions.queue_for(actor, **asked | {"client": asked["client"] and asked["client"].pk})
    shown = Paginator(items, ITEMS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"filters": filters, "is_filtered": any(asked.values()), "page": shown}
    return TemplateResponse(request, "reviews/queue.html", context | {"slips": list(map(_slip, shown))})


@page(*READ)
def item(request: HttpRequest, actor: Actor, item_id: int) -> HttpResponse:
    return _item_page(request, actor, item_id)


@page(*WRITE)
def decide(request: HttpRequest, actor: Actor, item_id: int) -> HttpResponse:
    return _act(request, actor, item_id, DecisionForm, actions.decide)


@page(*WRITE)
def sign_off(request: HttpRequest, actor: Actor, item_id: int) -> HttpResponse:
    return _act(request, actor, item_id, SignOffForm, actions.sign_off)


@page(*WRITE)
def rework(request: HttpRequest, actor: Actor, item_id: int) -> HttpResponse:
    return _act(request, actor, item_id, ReworkForm, actions.rework)


def _act(
    request: HttpRequest, actor: Actor, item_id: int, kind: type[ItemForm], action: Callable[..., Run | None]
) -> HttpResponse:
    found, form = actions.item_for(actor, item_id), kind(item_id, request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            if started := action(actor, item_id, **form.cleaned_data):
                return redirect("run", started.id)
            messages.success(request, f"Settled: {found.title}.")
            return redirect(reverse("review-queue", query={"run": found.run_id}))
    return _item_page(request, actor, item_id, form)


def _item_page(
    request: HttpRequest, actor: Actor, item_id: int, refused: ItemForm | None = None
) -> HttpResponse:
    context = {"slip": _slip(actions.item_for(actor, item_id), refused), "alone": True}
    status = HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK
    return TemplateResponse(request, "reviews/item.html", context, status=status)


def _slip(found: Item, refused: ItemForm | None = None) -> dict[str, Any]:
    """A refused form is shown even if a colleague has since settled the matter, since it says so."""
    forms = {
        name: refused if isinstance(refused, kind) else kind(found.pk) if choice in found.choices else None
        for name, (kind, choice) in FORMS.items()
    }
    return {"item": found, **forms}
