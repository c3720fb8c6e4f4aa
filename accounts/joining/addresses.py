"""Whether an account's address is known to be its holder's.

Whoever has an invitation's link can make an account under the invited address, and that includes the inviter.
So a password that was chosen before the address was proved does not outlive the proof, and until then
allauth lets nobody turn two-factor on.
"""

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.db import transaction

from accounts.errors import Refused
from accounts.models import User

LONGEST_ADDRESS = 254  # RFC 5321


def tidy_address(email: str) -> str:
    """For an address that comes from outside, and so may not be the local owner's."""
    email = email.strip().lower()
    try:
        EmailValidator(allowlist=[])(email)
    except ValidationError:
        raise Refused(f"{email!r} is not an email address.") from None
    if len(email) > LONGEST_ADDRESS:
        raise Refused(f"An email address has at most {LONGEST_ADDRESS} characters.")
    return email


def new_account(email: str, password: str, *, is_proved: bool) -> User:
    user, is_new = User.objects.get_or_create(email=email, defaults={"password": make_password(password)})
    if not is_new:
        raise Refused(f"{email} has an account already. Sign in to it first.")
    EmailAddress.objects.create(user=user, email=email, primary=True, verified=is_proved)
    return user


@transaction.atomic
def prove_address(user: User) -> bool:
    """Whether that took a password away, and with it every session. Two-factor stays: mail is one factor."""
    address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email, defaults={"primary": True})
    is_first_proof = EmailAddress.objects.filter(pk=address.pk, verified=False).update(verified=True)
    if not (is_first_proof and user.has_usable_password()):
        return False
    drop_password(user)
    return True


def drop_password(user: User) -> None:
    user.set_unusable_password()  # a random value, so every session's hash stops matching
    user.save(update_fields=["password"])
