"""Sign-up, where the operator has opened it: a person founds an agency."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts.actors import Actor
from accounts.agencies import create_agency
from accounts.errors import NotFound
from accounts.joining.addresses import new_account, tidy_address
from accounts.joining.mail import mail
from accounts.models import User

LINK_LIFETIME = timedelta(days=1)  # slow mail, and a night's sleep
SALT = "sign-up"


def mail_sign_up_link(email: str, site: str) -> None:
    """Only the mailbox learns whether the address has an account."""
    email = tidy_address(email)
    if User.objects.filter(email=email).exists():
        mail(email, "You have an Obelus account already", "has_account", link=site + reverse("sign-in"))
    else:
        path = reverse("sign-up-link", args=[signing.dumps(email, salt=SALT)])
        mail(email, "Finish signing up for Obelus", "sign_up", link=site + path)


def address_in(token: str) -> str:
    try:
        return str(signing.loads(token, salt=SALT, max_age=LINK_LIFETIME))
    except signing.BadSignature:
        raise NotFound("This link has expired, or was cut short. Sign up again for a new one.") from None


def found_agency(name: str, owner: User) -> Actor:
    """The name may be another agency's: refusing it would tell a stranger who is here."""
    return create_agency(name, owner.email, door="web")


@transaction.atomic
def sign_up(name: str, email: str, password: str, *, is_proved: bool) -> User:
    user = new_account(tidy_address(email), password, is_proved=is_proved)
    found_agency(name, user)
    return user
