from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.agencies import clients_for
from accounts.joining.forms import InvitationForm
from accounts.joining.invitations import invitations_for, invite, revoke
from accounts.joining.mail import has_mail
from accounts.joining.views.frame import site_of
from accounts.models import Role
from accounts.views.confirming import confirmed
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on

EARLIER_SHOWN = 20  # the audit history has the rest


@page(*READ, *WRITE)
@confirmed
def invitations(request: HttpRequest, actor: Actor) -> HttpResponse:
    waiting, clients = invitations_for(actor, "waiting"), clients_for(actor)
    by_owner = actor.role == Role.OWNER
    form = InvitationForm(posted(request), clients, by_owner=by_owner)
    made: dict[str, Any] = {}
    if form.is_valid():
        with refusals_shown_on(form):  # no redirect, which would mean keeping the link somewhere
            made["invited"], made["link"] = invite(actor, site=site_of(request), **form.terms())
            form = InvitationForm(None, clients, by_owner=by_owner)
    earlier = invitations_for(actor).exclude(pk__in=waiting.values("pk"))[:EARLIER_SHOWN]
    context = {"waiting": waiting, "earlier": earlier, "clients": clients, "has_mail": has_mail(), **made}
    return form_page(request, "account/invitations.html", form, **context)


@page(*WRITE)
def revoke_invitation(request: HttpRequest, actor: Actor, invitation_id: UUID) -> HttpResponse:
    revoke(actor, invitation_id)
    messages.success(request, "The invitation is revoked, and its link no longer works.")
    return redirect("invitations")
