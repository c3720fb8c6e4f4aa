from dataclasses import replace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import ProgrammingError

from accounts.actors import Actor
from accounts.people.members import change_member
from briefs.models import Brief
from tests.api.calling import Api
from tests.cast import BRIEF
from tests.web.visiting import address, visitor, words


def limited(agency, *clients):
    with agency.owner.tenant():
        member = change_member(
            agency.owner, agency.add("member").member_id, only_clients=[client.id for client in clients]
        )
    return Actor.of(member, "web")


def tables_with_rows(actor):
    with actor.tenant():
        models = (model for model in apps.get_models() if hasattr(model, "policy"))
        return {model._meta.db_table for model in models if model.objects.exists()}


def test_nothing_that_hangs_from_another_clients_run_can_be_read(finished, database):
    agency, _ = finished
    inside, outside = (replace(agency.planner, only_clients={pk}) for pk in (agency.client.id, uuid4()))
    workings = {
        *("briefs_brief", "briefs_briefversion", "runs_run", "runs_step", "runs_call", "runs_event"),
        *("debates_turn", "debates_challenge", "provenance_figure", "exports_deliverable"),
    }
    assert workings <= tables_with_rows(inside)
    assert not workings & tables_with_rows(outside)


def test_every_table_that_must_name_a_client_brief_or_run_is_limited(admin_connection):
    unlimited = admin_connection.execute("""
        SELECT table_name FROM information_schema.columns
        WHERE table_schema = 'public' AND column_name IN ('client_id', 'brief_id', 'run_id')
            AND data_type = 'uuid' AND is_nullable = 'NO'
            AND table_name NOT IN (SELECT tablename FROM pg_policies WHERE policyname = 'client_limit')
    """)
    assert unlimited.fetchall() == [("runs_lease",)]  # which is global, and holds no content


def test_their_key_lists_and_adds_for_their_own_clients_alone(agency):
    api, whole = Api(limited(agency, agency.client)), Api(agency.owner)
    agency.add("client", agency.other_client)
    for client in (None, "Ribeira Bakery", "A new one"):
        hidden = whole.post("briefs/", {"text": BRIEF, "client": client}, 201)
        api.get(f"briefs/{hidden['id']}/", 404)
        refusal = api.post("briefs/", {"text": BRIEF, "client": client}, 400)
        assert refusal["message"].endswith("name one of them: Douro Wheels.")
    own = api.post("briefs/", {"text": BRIEF, "client": "douro wheels"}, 201)

    assert [brief["id"] for brief in api.all_of("briefs/")] == [own["id"]]
    assert [client["name"] for client in api.all_of("clients/")] == ["Douro Wheels"]
    assert [m["client_id"] for m in api.all_of("members/?role=client")] == [str(agency.client.id)]
    api.get(f"clients/{agency.other_client.id}/", 404)
    renaming = api.send("PATCH", f"clients/{agency.client.id}/", {"name": "Ribeira Bakery"})
    assert renaming.status_code == 400


def test_the_database_refuses_them_a_row_for_another_client(agency):
    actor = limited(agency, agency.client)
    with pytest.raises(ProgrammingError, match="client_limit"), actor.tenant():
        Brief.objects.create(title="Astray", client=agency.other_client)


def test_their_run_is_driven_and_their_pages_name_no_other_client(agency):
    agency.planner = limited(agency, agency.client)
    run = agency.run(BRIEF, {"lean": True}, "council", client=agency.client).run
    assert run.status == "done"
    for page in ("/", "/clients/", "/settings/members/", address(run)):
        assert "Ribeira" not in visitor(agency.planner).get(page).text
    assert "Douro Wheels" in words(visitor(agency.planner).get("/clients/"))
    assert visitor(agency.planner).get(address(run)).status_code == 200
    assert visitor(limited(agency, agency.other_client)).get(address(run)).status_code == 404
