"""Signing in and out."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.sign_in import redeem


def how_to_sign_in(request: HttpRequest) -> HttpResponse:
    return HttpResponse("Run `obelus login` for a sign-in link.", content_type="text/plain")


def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "GET":
        auth.login(request, redeem(token))
    return redirect("/")
