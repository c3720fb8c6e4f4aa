"""The pages by which a person gets an account or a membership, and the page of their own account."""

from http import HTTPStatus
from urllib.parse import urlencode

from allauth.account.utils import perform_login
from allauth.core.ratelimit import consume_or_429
from allauth.mfa.base.views import authenticate
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.joining import accepting, founding
from accounts.joining.forms import AddressForm, AgencyForm, FounderForm, PasswordForm, UnprovedFounderForm
from accounts.joining.mail import has_mail
from accounts.joining.views.frame import landing, notice, site_of
from accounts.models import User
from accounts.views.door import AGENCY_IN_SESSION, READ, WRITE, form_page, posted, refusals_shown_on

SIGN_UP_PAGE = "account/signup.html"


def sign_in(request: HttpRequest, user: User) -> HttpResponse:
    """Through allauth, which asks for the second factor of whoever has one."""
    response: HttpResponse = perform_login(request, user)
    return response


def second_factor(request: HttpRequest) -> HttpResponse:
    """allauth takes a form with no code for a security key's, even with those switched off."""
    request.POST = QueryDict(urlencode({"code": request.POST.get("code", "")}))
    response: HttpResponse = authenticate(request)
    return response


@require_http_methods([*READ, *WRITE])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    offer = accepting.invitation_at(token)
    if not isinstance(request.user, User):
        has_account = User.objects.filter(email=offer.email).exists()
        form = PasswordForm(None if has_account else posted(request), initial={"email": offer.email})
        if form.is_valid():
            with refusals_shown_on(form):
                password, proof = form.cleaned_data["password"], request.GET.get("proof", "")
                return sign_in(request, accepting.accept_as_newcomer(token, password, proof).user)
        return form_page(request, "account/invitation.html", form, offer=offer, has_account=has_account)

    consent = Form(posted(request))
    if consent.is_valid() and request.user.email == offer.email:
        with refusals_shown_on(consent):
            request.session[AGENCY_IN_SESSION] = str(accepting.accept(token, request.user).organisation_id)
            return redirect(landing(request))
    return form_page(request, "account/invitation.html", consent, offer=offer)


@require_http_methods([*READ, *WRITE])
def sign_up(request: HttpRequest, token: str | None = None) -> HttpResponse:
    if not settings.OBELUS_SIGN_UP:
        reason = "People join by invitation. Ask an owner or an admin of your agency for one."
        return notice(request, "Sign-up is closed", reason, HTTPStatus.FORBIDDEN)
    if too_many := _over_limit(request, "signup"):
        return too_many
    if isinstance(request.user, User):
        return _found_another(request, request.user)
    if has_mail() and not token:
        return _ask_for_address(request)

    proved = founding.address_in(token) if token else None
    form = (FounderForm if proved else UnprovedFounderForm)(posted(request), initial={"email": proved})
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            email = proved or typed["email"]
            user = founding.sign_up(typed["agency"], email, typed["password"], is_proved=bool(proved))
            return sign_in(request, user)
    return form_page(request, SIGN_UP_PAGE, form, email=proved)


def _over_limit(request: HttpRequest, action: str, key: str | None = None) -> HttpResponse | None:
    """Counts the attempt, unless it is a GET."""
    refusal: HttpResponse | None = consume_or_429(request, action=action, key=key)
    return refusal


def _ask_for_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        email = form.cleaned_data["email"].lower()
        if too_many := _over_limit(request, "reset_password", key=email):  # one allowance of mail for both
            return too_many
        with refusals_shown_on(form):
            founding.mail_sign_up_link(email, site_of(request))
            return notice(request, "Look in your mail", f"We have written to {email}.", HTTPStatus.OK)
    return form_page(request, SIGN_UP_PAGE, form)


def _found_another(request: HttpRequest, user: User) -> HttpResponse:
    form = AgencyForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            owner = founding.found_agency(form.cleaned_data["agency"], user)
            request.session[AGENCY_IN_SESSION] = str(owner.organisation_id)
            return redirect("home")
    return form_page(request, SIGN_UP_PAGE, form, email=user.email)


@require_safe
@login_required
def choose_agency(request: HttpRequest) -> HttpResponse:
    return TemplateResponse(request, "account/choose.html")


@require_safe
@login_required
def own_account(request: HttpRequest) -> HttpResponse:
    factors = {factor.type: factor.wrap() for factor in Authenticator.objects.filter(user=request.user)}
    return TemplateResponse(request, "account/own.html", {"factors": factors})
