"""Saving a run to a file, and loading one. Each is called inside the actor's tenant."""

from hashlib import sha256
from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor, record
from accounts.agencies import client_if_named
from accounts.downloads import File
from accounts.errors import Refused
from accounts.models import Organisation, User
from exports.editions import edition_of
from runs.actions import run_for
from runs.formats import offered_format
from runs.models import Run
from runs.outcomes import log_fault
from saved.checking import read_whole
from saved.file import MEDIA_TYPE, SUFFIX, VERSION, Row, SavedRun, unpack
from saved.inserting import insert
from saved.tables import FACTS, RUN, SIGN_OFFS, TABLES


def save_run(actor: Actor, run_id: UUID | str) -> File:
    run = run_for(actor, run_id, lock=True)  # so that its rows are of one moment
    offered_format(run.format)
    if not run.can_be_saved:
        raise Refused(f"This run is {run.status}. Let it finish, or stop it, and then save it.")
    tables = {label: rows for label, table in TABLES.items() if (rows := list(table.rows_of(run)))}
    authors = {row["author_id"] for rows in tables.values() for row in rows if "author_id" in row}
    people = {str(user.pk): user.email for user in User.objects.filter(pk__in=authors)}
    saved = SavedRun(
        obelus_run=VERSION, client=run.client.name if run.client else "", people=people, tables=tables
    )
    record(actor, "run.saved", run)
    return File(f"{run.format}-{str(run.id)[:8]}.{SUFFIX}", MEDIA_TYPE, saved.packed())


def load_run(actor: Actor, content: bytes) -> Run:
    actor.require("write")
    saved = unpack(content)
    for label in SIGN_OFFS.keys() & saved.tables:
        actor.require(SIGN_OFFS[label])
    return admit(actor, content, saved)


def admit(actor: Actor, content: bytes, saved: SavedRun | None = None) -> Run:
    """A file that the agency has loaded before is the run that it made then."""
    run_id = uuid5(actor.organisation_id, sha256(content).hexdigest())
    Organisation.objects.select_for_update(no_key=True).get()  # a second click waits for the first
    if known := Run.objects.filter(pk=run_id).first():
        return known
    saved, now = saved or unpack(content), timezone.now()
    client = client_if_named(actor, saved.client)
    actor.require_own(client)
    local: dict[str, Row] = {
        "briefs.Brief": {"client": client},
        RUN: {"client": client, "started_by_id": actor.user_id, "prompts": {}, "loaded_at": now},
        FACTS: {"client": client, "retired_at": now},  # no later run may start from what a file says
    }
    try:
        with transaction.atomic():
            insert(saved, run_id, local)
            read_whole(edition := edition_of(actor, run_id))
            Run.objects.filter(pk=run_id, created_at__gt=now).update(created_at=now)  # or it heads every list
    except Refused:
        raise
    except Exception as error:  # the rows can be wrong in as many ways as there is code to read them
        log_fault("Loading a run", error)
        raise Refused(
            "This file does not hold a whole run: it has been changed since it was saved."
        ) from None
    record(actor, "run.loaded", edition.run, format=edition.run.format)
    return edition.run
