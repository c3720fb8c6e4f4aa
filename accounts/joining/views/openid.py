"""OpenID Connect, with the one provider that the environment names."""

import logging
from contextlib import suppress
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.openid_connect import views
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from requests import RequestException

from accounts.errors import NotFound, Refused
from accounts.joining.accepting import invitation_at
from accounts.joining.addresses import prove_address, tidy_address
from accounts.joining.views.frame import notice
from accounts.tokens import digest_of

logger = logging.getLogger(__name__)

# Not an installed app, which would load requests and PyJWT for every command.
registry.register(OpenIDConnectProvider)


def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _reaching_provider(views.login, request, provider_id)


def finish(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _reaching_provider(views.callback, request, provider_id)


def _reaching_provider(view: Any, request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = view(request, provider_id)
    except RequestException as error:
        logger.error("OpenID Connect has no answer (%s). Check OBELUS_OIDC_ISSUER.", type(error).__name__)
        return notice(request, "The provider does not answer", "Try again soon, or use your password.", 502)
    return response


class Identities(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(self, request: HttpRequest, provider: Any = None, client_id: Any = None) -> list[SocialApp]:
        if not (given := settings.OBELUS_OIDC) or provider not in (None, "sso", "openid_connect"):
            return []
        options = {"server_url": given["issuer"], "oauth_pkce_enabled": True, "email_authentication": True}
        credentials = {name: given[name] for name in ("name", "client_id", "secret")}
        return [SocialApp(provider="openid_connect", provider_id="sso", settings=options, **credentials)]

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        # A subject is unique only within its issuer, and the operator may change the issuer.
        sociallogin.account.uid = digest_of(f"{settings.OBELUS_OIDC['issuer']} {sociallogin.account.uid}")
        return super().populate_user(request, sociallogin, data)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """An identity joins an account by its verified address alone, never by whoever is signed in."""
        sociallogin.state["process"] = "login"
        if not _is_from_our_issuer(sociallogin.account.extra_data):
            self._refuse("Your provider's answer did not hold. Ask whoever runs Obelus to check its issuer.")
        if sociallogin.account.pk:
            return
        if not any(address.verified for address in sociallogin.email_addresses):
            self._refuse("Your provider has not verified your email address. Verify it there, and try again.")
        try:
            email = tidy_address(sociallogin.user.email)
        except Refused as refusal:
            self._refuse(str(refusal))
        if sociallogin.is_existing:
            prove_address(sociallogin.user)
        elif not (settings.OBELUS_SIGN_UP or _invited_address(sociallogin) == email):
            self._refuse(f"{email} has no account here. Ask your agency for an invitation, and use its link.")

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return True  # `pre_social_login` has turned away everyone else

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> NoReturn:
        if error := details.get("exception"):  # its text may quote the provider's reply, with tokens
            logger.error("OpenID Connect failed with %s. Check OBELUS_OIDC_*.", type(error).__name__)
        self._refuse("It was cancelled, took too long, or your provider's answer did not hold. Try again.")

    def _refuse(self, reason: str) -> NoReturn:
        raise ImmediateHttpResponse(notice(self.request, "You are not signed in", reason, 403))


def _is_from_our_issuer(answer: dict[str, Any]) -> bool:
    """allauth does without an ID token, and takes the issuer's name from the provider itself."""
    token = answer.get("id_token", {})
    is_same_person = token.get("sub") == answer["userinfo"].get("sub")
    return bool(is_same_person and str(token.get("iss")).rstrip("/") == settings.OBELUS_OIDC["issuer"])


def _invited_address(sociallogin: SocialLogin) -> str | None:
    """Of the invitation from whose page the visitor set out."""
    with suppress(Resolver404, NotFound):
        page = resolve(sociallogin.state.get("next") or "")
        if page.url_name == "invitation":
            return invitation_at(page.kwargs["token"]).email
    return None
