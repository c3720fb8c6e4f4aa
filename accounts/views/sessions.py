"""Signing in and out, and choosing which agency to act for."""

from allauth.account import views as allauth
from allauth.account.internal.flows.login import record_authentication
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.joining.views.entering import sign_in
from accounts.joining.views.frame import framed, landing
from accounts.sign_in import redeem
from accounts.views.door import AGENCY_IN_SESSION, View

by_password = framed(allauth.login)
sign_out: View = require_POST(allauth.logout)


@require_safe
@framed
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "HEAD":  # a link checker, not a person
        return HttpResponse()
    user = redeem(token)
    if request.user.is_authenticated:  # allauth asks only a stranger for a second factor
        logout(request)
    record_authentication(request, user, "link")
    return sign_in(request, user)


@require_POST
def switch_agency(request: HttpRequest) -> HttpResponse:
    """Only a preference: each request looks for it among the user's own memberships."""
    if not request.user.is_authenticated:
        return redirect("sign-in")
    request.session[AGENCY_IN_SESSION] = request.POST.get("agency")
    return redirect(landing(request))
