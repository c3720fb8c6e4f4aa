"""What the pages outside any tenant share."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.actors import Actor, memberships_of
from accounts.errors import NotFound
from accounts.joining.mail import has_mail
from accounts.models import Member, Role, User
from accounts.views.door import AGENCY_IN_SESSION, PORTAL, View, acting_member


def framed(view: View) -> View:
    """Gives a page the masthead of whoever is signed in, and says which ways in are set up."""

    @wraps(view)
    def enter(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            response = view(request, **arguments)
        except NotFound as refusal:
            response = notice(request, "That link does not work", str(refusal), 404)
        if isinstance(response, TemplateResponse):
            response.context_data = _frame(request) | (response.context_data or {})
        return response

    return enter


def notice(request: HttpRequest, heading: str, reason: str, status: int) -> TemplateResponse:
    context = {"heading": heading, "reason": reason}
    return TemplateResponse(request, "account/notice.html", context, status=status)


def site_of(request: HttpRequest) -> str:
    """In production, never from the Host header, which a request's sender chooses."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def landing(request: HttpRequest) -> str:
    assert isinstance(request.user, User)
    memberships = memberships_of(request.user)
    if len(memberships) > 1 and AGENCY_IN_SESSION not in request.session:
        return reverse("choose-agency")  # or a brief could go to the wrong one
    if member := _member(request, memberships):
        return PORTAL if member.role == Role.CLIENT else reverse("home")
    if request.user.is_operator:
        return reverse("admin:index")
    return reverse("account_signup" if settings.OBELUS_SIGN_UP else "own-account")


def _member(request: HttpRequest, memberships: list[Member]) -> Member | None:
    return acting_member(memberships, request.session) if memberships else None


def _frame(request: HttpRequest) -> dict[str, Any]:
    frame = {
        "has_mail": has_mail(),
        "is_local": not settings.PRODUCTION,
        "is_sign_up_open": settings.OBELUS_SIGN_UP,
        "provider_name": settings.OBELUS_OIDC.get("name"),
    }
    if not isinstance(request.user, User):
        return frame
    memberships = memberships_of(request.user)
    member = _member(request, memberships)
    may = Actor.of(member, "web").permissions if member else frozenset()
    return frame | {"memberships": memberships, "member": member, "may": may}
