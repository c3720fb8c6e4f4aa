"""One-time sign-in links."""

from datetime import timedelta
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from accounts.agencies import LOCAL_OWNER_EMAIL, local_owner
from accounts.errors import NotFound
from accounts.joining.addresses import prove_address
from accounts.models import SignInLink, User
from accounts.tokens import digest_of, new_token

LINK_LIFETIME = timedelta(hours=1)  # time to find the terminal again, and no more: links end up in scrollback


def sign_in_path(user_id: UUID) -> str:
    token, now = new_token(), timezone.now()
    SignInLink.objects.filter(expires_at__lt=now).delete()
    SignInLink.objects.create(digest=digest_of(token), user_id=user_id, expires_at=now + LINK_LIFETIME)
    return reverse("sign-in-link", args=[token])


def local_sign_in_path() -> str:
    """Nobody has asked for it, so it opens no account but the one that Obelus made."""
    made = User.objects.filter(pk=local_owner().user_id, email=LOCAL_OWNER_EMAIL).first()
    return sign_in_path(made.id) if made else reverse("sign-in")


def redeem(token: str) -> User:
    live = SignInLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())
    user = User.objects.filter(signinlink__in=live, is_active=True).first()
    deleted, _ = live.delete()
    if user is None or not deleted:
        raise NotFound("This sign-in link was used already or has expired. Run `obelus login` for a new one.")
    prove_address(user)  # the operator knows whom they gave the link to
    return user
