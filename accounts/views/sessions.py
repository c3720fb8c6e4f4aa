"""Signing in and out, and choosing which agency to act for."""

from http import HTTPStatus

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import NotFound
from accounts.sign_in import redeem
from accounts.views.door import AGENCY_IN_SESSION


@require_safe
def how_to_sign_in(request: HttpRequest) -> HttpResponse:
    return redirect("home") if request.user.is_authenticated else render(request, "accounts/sign_in.html")


@require_safe
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "HEAD":  # a link checker, not a person
        return HttpResponse()
    try:
        auth.login(request, redeem(token))
    except NotFound:
        return render(request, "accounts/sign_in.html", {"is_spent": True}, status=HTTPStatus.NOT_FOUND)
    return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@require_POST
def switch_agency(request: HttpRequest) -> HttpResponse:
    """Only a preference: each request looks for it among the user's own memberships."""
    if request.user.is_authenticated:
        request.session[AGENCY_IN_SESSION] = request.POST.get("agency")
    return redirect("home")
