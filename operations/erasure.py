"""Deleting an agency whole, in one transaction."""

import logging
from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, connection, transaction
from django_q.models import OrmQ, Schedule, Task

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.models import ApiKey, Member, Organisation, RateCount, User
from accounts.tenancy import across_agencies, tenant
from operations.ownership import require_owner
from operations.tables import people_named
from runs.models import Lease, Run

logger = logging.getLogger(__name__)


def erase_agency(actor: Actor, typed_name: str) -> None:
    require_owner(actor, "delete the agency")
    with tenant(actor.organisation_id):
        name = Organisation.objects.get().name
        if " ".join(typed_name.split()) != name:
            raise Refused(f"Nothing was deleted. To confirm, give the agency's name exactly: {name}")
        # In the order in which a driver takes them. From here on, nothing more can be added to the agency.
        list(Run.objects.select_for_update().order_by("pk").values_list("pk"))
        Organisation.objects.select_for_update().get()
        people, keys = people_named(), list(ApiKey.objects.values_list("pk", flat=True))
        _delete_tenant_rows()
        gone = _delete_people(people)
        _delete_mentions({str(each) for each in (actor.organisation_id, *keys, *gone)})
        Lease.objects.filter(organisation_id=actor.organisation_id).delete()
    # Its audit history has gone with it.
    logger.warning(
        "User %s deleted the agency %s (%s).", actor.user_id, actor.organisation_id, actor.door,
        extra={"agency_id": actor.organisation_id},
    )  # fmt: skip


def _delete_tenant_rows() -> None:
    """By a function that runs as the tables' owner, who alone may remove a record. Keys are checked last."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT operations_erase_agency()")
    connection.check_constraints()


def _delete_people(named: Collection[UUID]) -> list[UUID]:
    """But for operators, members of another agency, and those whom another agency's records name."""
    with across_agencies():
        elsewhere = set(Member.objects.filter(user__in=named).values_list("user_id", flat=True))
    gone = []
    for user_id in set(named) - elsewhere:
        with suppress(IntegrityError), transaction.atomic():
            deleted, _ = User.objects.filter(pk=user_id, is_operator=False).delete()
            connection.check_constraints()  # only PostgreSQL can see those records
            gone += [user_id] if deleted else []
    return gone


def _delete_mentions(ids: set[str]) -> None:
    """From the global tables, which hold ids inside text, pickles and signed values."""

    def mentions(value: object) -> bool:
        text = str(value)
        return any(each in text for each in ids)

    LogEntry.objects.filter(object_id__in=ids).delete()
    for table, column in ((Schedule, "args"), (Task, "args"), (RateCount, "caller")):
        rows = table.objects.values_list("pk", column).iterator()
        table.objects.filter(pk__in=[key for key, value in rows if mentions(value)]).delete()
    OrmQ.objects.filter(pk__in=[row.pk for row in OrmQ.objects.iterator() if mentions(row.args())]).delete()
    for session in Session.objects.iterator():
        held = session.get_decoded()
        if held.get(SESSION_KEY) in ids:
            session.delete()
        elif mentions(held):  # someone who stays, and was last working for this agency
            kept = {name: value for name, value in held.items() if not mentions(value)}
            Session.objects.save(session.pk, kept, session.expire_date)
