"""Where Obelus differs from allauth's defaults, for passwords and two-factor."""

from base64 import b64decode, b64encode
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.totp.internal.auth import generate_totp_secret
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from accounts.joining.mail import mail
from accounts.joining.views.frame import landing, site_of
from accounts.models import User
from accounts.sealing import SECOND_FACTOR, seal, unseal
from accounts.security.log import log_event

MAILS = {
    "account/email/password_reset_key": ("Choose a new password for Obelus", "reset"),
    "account/email/unknown_account": ("This address has no Obelus account", "no_account"),
}


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That address and password do not match an account.",
        "too_many_login_attempts": "There have been too many attempts. Wait five minutes, then try again.",
    }

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return landing(request)

    get_signup_redirect_url = get_login_redirect_url

    def get_logout_redirect_url(self, request: HttpRequest) -> str:
        return reverse("sign-in")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("own-account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return site_of(self.request) + str(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail(email, *MAILS[template_prefix], link=context.get("password_reset_url"))

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            _log_attempt("password.throttled", request, credentials)
            raise

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        _log_attempt("password.wrong", request, credentials)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def is_reauthentication_required(self, **options: Any) -> bool:
        """Someone with no password and no second factor has nothing to be asked for."""
        return bool(self.get_reauthentication_methods(self.request.user))


def _log_attempt(event: str, request: HttpRequest, credentials: dict[str, Any]) -> None:
    """Not by the address as it was typed, which is sometimes a password."""
    user = User.objects.filter(email=credentials.get("email", "").lower()).first()
    log_event(event, request, user_id=user and user.pk)


class SecondFactors(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": "That code is wrong, or was used already. Try the next one.",
        "unverified_email": "First show that this address is yours: sign out and reset your password by "
        "mail, or ask whoever runs Obelus for a sign-in link.",
    }

    def encrypt(self, text: str) -> str:
        return b64encode(seal(text, SECOND_FACTOR)).decode()

    def decrypt(self, encrypted_text: str) -> str:
        """If the secret key has changed it gives a random one, so that no code matches."""
        return unseal(b64decode(encrypted_text), SECOND_FACTOR) or str(generate_totp_secret())
