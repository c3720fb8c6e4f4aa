"""An agency's takeout and its erasure, on the walk's scene, which has rows in nearly every table."""

import asyncio
import json
import random
import re
import tracemalloc
from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.db.models import BinaryField
from django_q.models import OrmQ, Schedule
from django_q.tasks import async_task, schedule

from accounts.actors import Actor, record
from accounts.agencies import user_with
from accounts.models import AuditEntry, Member, Organisation, User
from briefs.uploads.models import Upload
from operations.downloads import takeout_download
from operations.tables import tenant_models
from operations.takeout import is_secret
from runs import leases
from runs.models import Run
from tests.api.calling import Api
from tests.cast import BRIEF
from tests.walk.conftest import scene  # noqa: F401
from tests.walk.scene import DRAFT_WORD
from tests.web.visiting import visitor, words

SECRETS = {
    "accounts_apikey.digest",
    "joining_invitation.digest",
    "portal_sharelink.digest",
    "spending_vendorkey.sealed",
    "webhooks_webhook.sealed_secret",
}


def rows_of(actor):
    with actor.tenant():
        return {model: list(model._base_manager.order_by("pk").values()) for model in tenant_models()}


def global_text():
    """All that can be read with no tenant, with the queue's signed payloads opened."""
    with connection.cursor() as cursor:
        found = [str(row.task) for row in OrmQ.objects.all()]
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT t::text FROM {table} AS t")
            found += [f"{table} {row}" for (row,) in cursor.fetchall()]
    return "\n".join(found)


def upload(agency, name, content):
    run = agency.start()
    with agency.owner.tenant():
        owned = {"brief": run.brief_version.brief, "author_id": agency.owner.user_id}
        Upload.objects.create(name=name, content=content, size_bytes=len(content), **owned)
        leases.withdraw(run)


def test_a_takeout_has_every_row_and_file_and_no_secret(scene):  # noqa: F811
    owner = scene.callers["owner"]
    owner.api.send("PUT", "vendor-keys/anthropic/", {"key": "sk-0123456789abcdefgh"})
    archive = ZipFile(BytesIO(owner.api.send("GET", "agency/export/").getvalue()))
    everything = b"".join(map(archive.read, archive.namelist()))

    for model, rows in rows_of(owner.actor).items():
        table = model._meta.db_table
        exported = list(map(json.loads, archive.read(f"tables/{table}.jsonl").splitlines()))
        assert [str(row["id"]) for row in exported] == [str(row["id"]) for row in rows]
        for kept, row in zip(exported, rows, strict=True):
            assert {f"{table}.{column}" for column in row.keys() - kept.keys()} <= SECRETS
            for secret in (row[column] for column in row.keys() - kept.keys()):
                assert (secret.encode() if isinstance(secret, str) else secret) not in everything
            if model is Upload:
                assert archive.read(kept["content"]) == f"{BRIEF} We call it {DRAFT_WORD}.".encode()
    assert b"agency.exported" in archive.read("tables/accounts_auditentry.jsonl")
    assert User.objects.get(pk=owner.actor.user_id).email.encode() in archive.read("people.jsonl")
    assert str(scene.rival.id).encode() not in everything


def test_every_column_that_sounds_like_a_secret_is_left_out():
    fields = [(model._meta.db_table, field) for model in tenant_models() for field in model._meta.fields]
    suspect = re.compile(r"secret|sealed|password|token$|^digest$")
    files = {"content", "logo"}
    assert {f"{table}.{field.name}" for table, field in fields if is_secret(field.name)} == SECRETS
    assert {
        f"{table}.{field.name}"
        for table, field in fields
        if suspect.search(field.name) or (isinstance(field, BinaryField) and field.name not in files)
    } == SECRETS


def test_a_takeouts_memory_does_not_grow_with_the_agency(agency):
    for _ in range(16):
        upload(agency, "../../deck.pdf", random.randbytes(1 << 20))

    async def size_of(response):
        return sum([len(chunk) async for chunk in response])

    tracemalloc.start()
    with agency.owner.tenant():
        response = takeout_download(agency.owner)
    assert not [name for name in ZipFile(response.file_to_stream).namelist() if "/../" in name]
    response.file_to_stream.seek(0)
    size = asyncio.run(size_of(response))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size > 16 << 20
    assert peak < 8 << 20
    visitor(agency.owner).post("/settings/data/", {"name": agency.name})  # other tests need no such bulk


def test_erasure_leaves_nothing_in_any_table_and_the_rival_as_it_was(scene):  # noqa: F811
    agency, rival, owner = scene.agency, scene.rival, scene.callers["owner"]
    stand_in = User.objects.create(email=f"{agency.id}@example.com (from a file)")
    once_at_rival = user_with(f"once.{rival.id}@example.com")
    with rival.owner.tenant():
        Member.objects.create(user_id=agency.viewer.user_id, role="viewer")
        place = Member.objects.create(user=once_at_rival, role="admin")
        record(Actor.of(place, "web"), "agency.renamed", place)
        place.delete()
    with agency.owner.tenant():
        Member.objects.create(user=once_at_rival, role="viewer")
        AuditEntry.objects.create(user=stand_in, door="cli", action="run.started")
        people = set(Member.objects.values_list("user_id", flat=True)) | {stand_in.id}
    LogEntry.objects.create(user_id=rival.owner.user_id, object_id=str(agency.id), action_flag=2)
    for each in (agency, rival):
        async_task("webhooks.sending.attempt", str(each.id), "1")
        schedule("webhooks.sending.attempt", str(each.id), "1")
    staying = scene.callers["viewer"].browser
    staying.post("/agency/", {"agency": agency.id})
    before, theirs = rows_of(agency.owner), rows_of(rival.owner)
    gone = people - {agency.viewer.user_id, once_at_rival.id}
    ids = {str(agency.id), *map(str, gone)}
    ids |= {str(row["id"]) for rows in before.values() for row in rows if not isinstance(row["id"], int)}
    assert {"runs_lease", "django_q_schedule", "accounts_ratecount"} <= mentioning(ids)
    assert staying.session["agency"] == str(agency.id)
    with agency.owner.tenant():
        name = Organisation.objects.get().name

    response = owner.browser.post("/settings/data/", {"name": name}, follow=True)

    assert "all its data are deleted" in words(response)
    assert not any(rows_of(agency.owner).values())
    assert mentioning(ids) == set()
    assert rows_of(rival.owner) == theirs
    assert Schedule.objects.filter(args__contains=str(rival.id)).exists()
    assert User.objects.filter(pk__in=people).count() == 2
    assert "agency" not in staying.session
    assert rival.name in words(staying.get("/settings/members/"))
    assert "_auth_user_id" not in scene.callers["admin"].browser.session
    assert owner.api.get("runs/", 401)
    with pytest.raises(Exception, match="Cannot update or delete"), rival.owner.tenant():
        connection.cursor().execute("DELETE FROM accounts_auditentry")


def mentioning(ids):
    named = re.compile("|".join(ids))
    return {line.split()[0] for line in global_text().splitlines() if named.search(line)}


@pytest.fixture(autouse=True)
def cookies_as_they_were(request):
    """The scene's browsers outlive a test, and its erasure is rolled back."""
    callers = request.getfixturevalue("scene").callers.values() if "scene" in request.fixturenames else ()
    saved = [(caller.browser, deepcopy(caller.browser.cookies)) for caller in callers]
    yield
    for browser, cookies in saved:
        browser.cookies = cookies


def test_the_commands_export_and_erase_and_a_driver_lets_go(agency, obelus, tmp_path):
    run = agency.start()
    [hold] = leases.claim(1, only=run.id)
    api = Api(agency.owner)
    obelus("takeout", tmp_path / "all.zip")
    assert json.loads(ZipFile(tmp_path / "all.zip").read("about.json"))["rows"]["runs_run"] == 1
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0
    assert "Cannot write" in obelus("takeout", tmp_path / "nowhere/all.zip", status=2).err

    assert agency.name in obelus("erase", status=2).err
    assert agency.name in obelus("erase", "--confirm", "Harbour", status=2).err
    assert api.get(f"runs/{run.id}/")
    obelus("erase", "--confirm", agency.name)

    with agency.owner.tenant():
        assert not Run.objects.exists()
    with pytest.raises(leases.LeaseLost), leases.fenced(hold):
        pass
