"""Making agencies and their clients, and finding the agency that a command acts for."""

import unicodedata
from contextlib import suppress
from uuid import UUID, uuid4

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet

from accounts.actors import Actor, Door, record
from accounts.errors import NotFound, Refused
from accounts.models import NAME_LENGTH, Client, Member, Organisation, Role, User
from accounts.tenancy import across_agencies, tenant

LOCAL_AGENCY_ID = UUID(int=1)  # fixed, so that two first commands cannot make two of it
LOCAL_AGENCY_NAME = "My agency"
LOCAL_OWNER_EMAIL = "owner@localhost"


def create_agency(
    name: str, owner_email: str, organisation_id: UUID | None = None, door: Door = "cli"
) -> Actor:
    organisation_id = organisation_id or uuid4()
    with tenant(organisation_id):
        organisation, is_new = Organisation.objects.get_or_create(
            id=organisation_id, defaults={"name": tidy_name(name)}
        )
        member, _ = Member.objects.get_or_create(user=user_with(owner_email), defaults={"role": Role.OWNER})
        owner = Actor.of(member, door)
        if is_new:
            record(owner, "agency.created", organisation)
    return owner


def local_owner() -> Actor:
    """The local agency's first owner. It is made with one, whom a later owner may remove."""
    with tenant(LOCAL_AGENCY_ID):
        if owner := Member.objects.filter(role=Role.OWNER).order_by("pk").first():
            return Actor.of(owner, "cli")
    return create_agency(LOCAL_AGENCY_NAME, LOCAL_OWNER_EMAIL, LOCAL_AGENCY_ID)


def owner_of(agency: str) -> Actor:
    """The first owner of the agency with this name or id."""
    with across_agencies():
        agencies = Organisation.objects.all()
        matches = agencies.filter(id__iexact=agency) or agencies.filter(name__iexact=agency)
        ids = [match.id for match in matches]
        owner = Member.objects.filter(organisation__in=ids, role=Role.OWNER).order_by("pk").first()
    if len(ids) > 1:
        raise Refused(f"Several agencies are called {agency!r}. Give an id: {', '.join(map(str, ids))}.")
    if owner is None:
        raise NotFound(f"There is no agency {agency!r}. Create it with `obelus agency NAME --owner EMAIL`.")
    return Actor.of(owner, "cli")


def user_with(email: str) -> User:
    email = email.strip().lower()
    try:
        validate_email(email)
    except ValidationError:
        raise Refused(f"{email!r} is not an email address.") from None
    return User.objects.get_or_create(email=email, defaults={"password": make_password(None)})[0]


def clients_for(actor: Actor) -> QuerySet[Client]:
    actor.require("read")
    return Client.objects.order_by("name")


def client_for(actor: Actor, client_id: UUID) -> Client:
    try:
        return clients_for(actor).get(pk=client_id)
    except Client.DoesNotExist:
        raise NotFound(f"There is no client {client_id}.") from None


def existing_client(actor: Actor, name: str) -> Client:
    if client := clients_for(actor).filter(name__iexact=tidy_name(name)).first():
        return client
    names = ", ".join(clients_for(actor).values_list("name", flat=True))
    raise NotFound(f"There is no client {name!r}. This agency has: {names or 'none'}.")


def client_named(actor: Actor, name: str) -> Client:
    """The agency's client of this name, added if it is new."""
    actor.require("write")
    name = tidy_name(name)
    actor.require_own(Client.objects.filter(name__iexact=name).first())
    client, is_new = Client.objects.get_or_create(name__iexact=name, defaults={"name": name})
    if is_new:
        record(actor, "client.added", client)
    return client


def client_if_named(actor: Actor, name: str | None) -> Client | None:
    return client_named(actor, name) if name else None


def of_client(id_or_name: str) -> dict[str, object]:
    """Lookups for the rows of one client."""
    with suppress(ValueError):
        return {"client_id": UUID(id_or_name)}
    return {"client__name__iexact": id_or_name}


def rename_client(actor: Actor, client_id: UUID, name: str) -> Client:
    client = client_for(actor, client_id)
    actor.require("write")
    was, client.name = client.name, tidy_name(name)
    if client.name != was:
        with tenant(actor.organisation_id):  # the name may be that of a client whom the actor cannot see
            Organisation.objects.select_for_update(no_key=True).get()  # two renamings take turns
            if Client.objects.filter(name__iexact=client.name).exclude(pk=client.pk).exists():
                raise Refused(f"The name {client.name!r} is taken. Choose another.")
            client.save(update_fields=["name"])
        record(actor, "client.renamed", client, was=was)
    return client


def rename_agency(actor: Actor, name: str) -> None:
    actor.require("manage")
    agency = Organisation.objects.get()
    was, agency.name = agency.name, tidy_name(name)
    if agency.name != was:
        agency.save(update_fields=["name"])
        record(actor, "agency.renamed", agency, was=was)


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(f"A name needs between 1 and {NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused(f"The name {name!r} holds characters that are not text.")
    return name
