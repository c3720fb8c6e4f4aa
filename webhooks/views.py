from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from webhooks import actions
from webhooks.forms import WebhookForm

DELIVERIES_ON_A_PAGE = 50


@page(*READ, *WRITE)
def webhooks(request: HttpRequest, actor: Actor) -> HttpResponse:
    listed, form, secret = actions.webhooks_for(actor), WebhookForm(posted(request)), ""
    if form.is_valid():
        with refusals_shown_on(form):
            # No redirect: a secret that waited for the next page would have to be kept in the open.
            secret, form = actions.add_webhook(actor, **form.cleaned_data)[1], WebhookForm()
    return form_page(request, "webhooks/list.html", form, webhooks=listed, secret=secret)


@page(*READ, *WRITE)
def log(request: HttpRequest, actor: Actor, webhook_id: UUID) -> HttpResponse:
    """Posting to it sends a ping."""
    if request.method == "POST":
        actions.ping_webhook(actor, webhook_id)
        return redirect("webhook", webhook_id)
    deliveries = Paginator(actions.deliveries_for(actor, webhook_id), DELIVERIES_ON_A_PAGE)
    context = {
        "webhook": actions.webhook_for(actor, webhook_id),
        "log": deliveries.get_page(request.GET.get("page")),
    }
    return TemplateResponse(request, "webhooks/log.html", context)


@page(*WRITE)
def remove(request: HttpRequest, actor: Actor, webhook_id: UUID) -> HttpResponse:
    actions.remove_webhook(actor, webhook_id)
    messages.success(request, "The webhook is removed.")
    return redirect("webhooks")


@page(*WRITE)
def redeliver(request: HttpRequest, actor: Actor, webhook_id: UUID, delivery_id: UUID) -> HttpResponse:
    actions.redeliver(actor, webhook_id, delivery_id)
    return redirect("webhook", webhook_id)
