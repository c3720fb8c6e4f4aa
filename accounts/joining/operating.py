"""What the operator does to people and agencies, from the admin or the command line."""

from uuid import UUID

from allauth.mfa.models import Authenticator
from django.db import transaction

from accounts.actors import Actor, Door, memberships_of, record
from accounts.agencies import LOCAL_AGENCY_ID, create_agency, user_with
from accounts.errors import NotFound, Refused
from accounts.joining.addresses import drop_password, prove_address
from accounts.models import AuditEntry, Organisation, SignInLink, User
from accounts.security.log import log_event
from accounts.sign_in import sign_in_path
from accounts.tenancy import across_agencies, tenant

PASSWORD_DROPPED = (
    "{email} had an account whose address was never proved, so its password is cleared. "
    "`obelus login {email}` prints a link for its rightful holder."
)


@transaction.atomic
def add_agency(name: str, owner_email: str) -> tuple[Actor, bool]:
    """Its owner, and whether they lost a password that someone else may have chosen."""
    with across_agencies():
        if twin := Organisation.objects.filter(name__iexact=" ".join(name.split())).first():
            raise Refused(f"There is an agency called {twin.name!r} already. Choose another name.")
    owner = create_agency(name, owner_email)
    return owner, prove_address(user_with(owner_email))


@transaction.atomic
def make_operator(email: str) -> bool:
    """Whether they lost a password, as above."""
    user = user_with(email)
    User.objects.filter(pk=user.pk).update(is_operator=True, is_active=True)
    log_event("operator.added", user_id=user.pk)
    return prove_address(user)


def remove_operator(email: str) -> None:
    user = person_with(email)
    User.objects.filter(pk=user.pk).update(is_operator=False)
    log_event("operator.removed", user_id=user.pk)


def person_with(email: str) -> User:
    if user := User.objects.filter(email=email.strip().lower()).first():
        return user
    raise NotFound(f"Nobody has the address {email}. `obelus agency NAME --owner {email}` adds them.")


@transaction.atomic
def issue_link(user: User) -> str:
    _put_on_record("member.sign_in_link_issued", user, operator=None)
    return sign_in_path(user.id)


@transaction.atomic
def clear_credentials(user: User, operator: User | None = None) -> None:
    """For someone who is locked out: no password, second factor, sign-in link or session is left."""
    Authenticator.objects.filter(user=user).delete()
    SignInLink.objects.filter(user=user).delete()
    drop_password(user)
    _put_on_record("member.credentials_cleared", user, operator)


def _put_on_record(action: str, user: User, operator: User | None) -> None:
    """It opens each of their agencies, so each is told. At the command line the operator has no name."""
    log_event(action, user_id=user.pk, operator_id=operator and operator.pk)
    for member in memberships_of(user):
        record(
            Actor.of(member, "operator"), action, member, by=operator.email if operator else "the operator"
        )


def allow_operator_keys(organisation_id: UUID, allowed: bool, *, user_id: UUID, door: Door) -> None:
    if organisation_id == LOCAL_AGENCY_ID:
        raise Refused("The local agency is the operator's own, so it may always spend the operator's keys.")
    with tenant(organisation_id):
        if Organisation.objects.exclude(may_use_operator_keys=allowed).update(may_use_operator_keys=allowed):
            AuditEntry.objects.create(  # not `record`: an operator is no member
                user_id=user_id,
                door=door,
                action="operator_keys.allowed" if allowed else "operator_keys.withdrawn",
                subject=str(organisation_id),
                subject_kind="organisation",
            )
