import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.actors import record
from accounts.agencies import client_named
from accounts.models import AuditEntry, Client, User
from tests.api.calling import Api
from tests.cast import BRIEF
from tests.web.visiting import SCRIPT, visitor, words

FORMULA = '=HYPERLINK("x","Café")'


@pytest.fixture
def owner(agency):
    return Api(agency.owner)


def add_client(actor, name):
    with actor.tenant():
        return client_named(actor, name)


def email_of(actor):
    return User.objects.get(pk=actor.user_id).email


def test_an_entry_says_who_did_what_through_which_door_and_key(agency, owner):
    made = owner.post("keys/", {"name": "CRM"}, 201)
    brief = Api(key=made["key"]).post("briefs/", {"text": BRIEF, "title": "Bikes"}, 201)

    (entry,) = owner.get(f"audit/?key={made['id']}")["results"]
    expected = {
        "person": email_of(agency.owner),
        "door": "api",
        "key_name": "CRM",
        "action": "brief.added",
        "subject_kind": "brief",
        "subject": brief["id"],
        "subject_name": "Bikes",
    }
    assert {name: entry[name] for name in expected} == expected


def test_a_clients_user_adds_an_entry_and_reads_none(agency, owner):
    visiting = replace(agency.client_user, door="portal")
    with visiting.tenant():
        record(visiting, "brief.sent", agency.client, subject="Bikes", on=timezone.now().date())
        assert not AuditEntry.objects.exists()
        assert list(Client.objects.all()) == [agency.client]

    (entry,) = owner.get("audit/?door=portal")["results"]
    assert (entry["person"], entry["details"]["subject"]) == (email_of(visiting), "Bikes")


@pytest.mark.parametrize(
    ("statement", "refusal"),
    [
        ("UPDATE accounts_auditentry SET action = ''", "Cannot update or delete"),
        ("DELETE FROM accounts_auditentry", "Cannot update or delete"),
        ("TRUNCATE accounts_auditentry", "permission denied"),
        ("TRUNCATE accounts_organisation CASCADE", "permission denied"),
        ("ALTER TABLE accounts_auditentry DISABLE TRIGGER USER", "must be owner"),
    ],
)
def test_the_apps_role_can_only_append(agency, statement, refusal):
    with pytest.raises(DatabaseError, match=refusal), agency.owner.tenant():
        connection.cursor().execute(statement)


def test_filters_narrow_the_history(agency, owner, rival):
    add_client(agency.planner, "Lello")
    add_client(rival.planner, "Theirs")
    today, day = timezone.now().date(), timedelta(days=1)

    def names(query):
        return [entry["subject_name"] for entry in owner.all_of(f"audit/?limit=2&{query}")]

    clients = ["Lello", "Ribeira Bakery", "Douro Wheels"]
    assert (
        names("action=client") == names(f"action=client.added&since={today - day}&until={today}") == clients
    )
    assert names(f"person={email_of(agency.planner).upper()}") == ["Lello"]
    assert names("action=client&door=cli") == clients[1:]
    assert names("action=cli") == names(f"since={today + day}") == names(f"until={today - 2 * day}") == []
    assert set(owner.get("audit/?since=monday&door=back", 400)["fields"]) == {"since", "door"}


def test_an_export_keeps_text_as_text_and_is_itself_recorded(agency, owner, obelus):
    add_client(agency.planner, FORMULA)

    files = {
        "api": owner.send("GET", "audit/export/").content.decode("utf-8-sig"),
        "web": visitor(agency.owner).get("/settings/audit/export/").content.decode("utf-8-sig"),
        "cli": obelus("audit", "--csv").out,
    }

    for door, file in files.items():
        rows = list(csv.DictReader(io.StringIO(file)))
        assert (rows[0]["action"], rows[0]["door"]) == ("audit_history.exported", door)
        assert f"'{FORMULA}" in [row["subject_name"] for row in rows]
    assert owner.send("GET", "audit/export/?action=key").content.count(b"\n") == 2
    assert owner.get("audit/")["results"][0]["details"] == {"action": "key"}


def test_the_page_reads_as_words_and_pages_through_a_filter(agency):
    with agency.planner.tenant():
        for number in range(51):
            record(agency.planner, "client.brand_notes_changed", agency.client, number=number, note=SCRIPT)
    browser = visitor(agency.owner)

    first = browser.get("/settings/audit/", {"door": "web"})
    assert "Client brand notes changed Douro Wheels" in words(first)
    assert f'href="/clients/{agency.client.id}/"' in first.text
    assert SCRIPT not in first.text
    assert f"?door=web&amp;before={first.context['older']}" in first.text
    last = words(browser.get("/settings/audit/", {"door": "web", "before": first.context["older"]}))
    assert (last.count("Number: "), "Number: 0" in last, "Older" in last) == (1, True, False)
    assert "Enter a valid date" in words(browser.get("/settings/audit/?since=monday"), 400)
    assert "cannot be read: since" in words(browser.get("/settings/audit/export/?since=monday"), 400)


def test_the_command_shows_the_newest_entries(agency, obelus):
    add_client(agency.planner, "Lello")

    shown = obelus("audit", "--action", "client", "--limit", "2").out.splitlines()[2:]

    assert [line.split()[3:] for line in shown] == [
        ["web", "Client", "added", "Lello"],
        ["cli", "Client", "added", "Ribeira", "Bakery"],
    ]
    assert "invalid day value" in obelus("audit", "--since", "monday", status=2).err
