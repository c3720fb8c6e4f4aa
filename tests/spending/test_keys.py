import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.errors import Refused
from accounts.models import AuditEntry
from runs.actions import profile_for_new_runs
from runs.spending.actions import remove_key, save_key
from runs.spending.models import VendorKey
from tests.api.calling import Api
from tests.cast import Agency
from tests.spending.spenders import SEATS, drive_together, now, patch, put, start, withhold_operator_keys
from tests.web.visiting import words

KEY = "sk-harbour-0123456789-wxyz"
RIVALS_KEY = "sk-rival-9876543210-abcd"


def test_one_worker_sends_each_run_with_its_own_agencys_key(agency, rival, api, spender):
    guest = Agency("Guest")
    withhold_operator_keys(rival)
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    put(Api(rival.owner), "vendor-keys/anthropic/", {"key": RIVALS_KEY})
    keys = {start(agency): KEY, start(rival): RIVALS_KEY, start(guest): spender.env["ANTHROPIC_API_KEY"]}
    drive_together(*keys)
    for run, key in keys.items():
        assert {sent.key for sent in spender.requests if str(run.id) in sent.prompt} == {key}


def test_a_key_is_never_shown_or_stored_in_the_clear(agency, api, admin, spender):
    saved = admin.post("/settings/models/keys/anthropic/", {"key": f" {KEY}\n"}, follow=True)
    assert "Ends in wxyz" in words(saved)
    refused = admin.post("/settings/models/keys/openai/", {"key": f"{KEY} and more"})
    assert "That is not a key" in words(refused, 400)
    spender.fail("*", "bad_key")
    drive_together(run := start(agency))
    assert "Put a valid one in Settings" in now(agency, run).error
    with agency.owner.tenant():
        rows = [list(AuditEntry.objects.values()), bytes(VendorKey.objects.get().sealed)]
    seen = [saved.text, refused.text, api.get("vendor-keys/"), vars(now(agency, run)), rows]
    assert KEY[:-4] not in repr(seen)
    api.delete("vendor-keys/anthropic/")
    assert api.get("vendor-keys/")["results"] == []


def test_a_tenant_cannot_say_where_a_key_goes(agency, api, spender):
    withhold_operator_keys(agency)
    put(api, "vendor-keys/local/", {"key": KEY}, 404)
    put(api, "vendor-keys/anthropic/", {"key": KEY, "url": spender.url}, 400)
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    put(api, "models/", {"builder": f"anthropic:{spender.url}"}, 400)
    assert "operator's server" in put(api, "models/", {"builder": "local:smol"}, 400)["message"]


def test_the_operators_keys_need_the_operators_leave(agency, spender, settings):
    queued = start(agency)
    withhold_operator_keys(agency)
    drive_together(queued, simulated := start(agency))
    assert "needs a key for Anthropic" in now(agency, queued).error
    assert (now(agency, simulated).status, simulated.simulated, spender.requests) == ("done", True, [])
    settings.PRODUCTION = True
    with pytest.raises(Refused, match="This agency has no vendor's key"):
        start(agency)


def test_a_changed_secret_is_named_and_nothing_else_is_spent(agency, api, spender, settings):
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    queued = start(agency)
    settings.SECRET_KEY = "another secret altogether"
    drive_together(queued)
    assert "OBELUS_SECRET_KEY has changed" in now(agency, queued).error
    assert spender.requests == []
    assert api.get("vendor-keys/")["results"][0]["readable"] is False
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    assert api.get("models/")["problem"] is None


def test_a_sealed_key_opens_for_no_other_agency(agency, rival, api):
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    with agency.owner.tenant():
        sealed = VendorKey.objects.get().sealed
    with rival.owner.tenant():
        VendorKey.objects.create(vendor="anthropic", sealed=sealed, ends_with="wxyz")
        with pytest.raises(Refused, match="cannot be read"):
            profile_for_new_runs()


def test_a_profile_is_checked_when_saved_and_pinned_by_the_next_run(agency, api, admin, spender):
    withhold_operator_keys(agency)
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    for model, fault in {
        "sonnet": "does not name a model",
        "anthropic:sonet": "Check the spelling",
        "openai:gpt-6.2-sol": "needs a key for OpenAI",
    }.items():
        assert fault in words(admin.post("/settings/models/profile/", {"builder": model}), 400)
    chosen = put(api, "models/", {"builder": "anthropic:claude-haiku-5-5"})["in_force"]
    assert (chosen["builder"], start(agency).profile["models"]) == ("anthropic:claude-haiku-5-5", chosen)
    assert put(api, "models/", {})["chosen"] == {}


@pytest.mark.parametrize(("flags", "allowed"), [((), True), (("--no-operator-keys",), False)])
def test_the_operators_command_says_whose_keys_an_agency_may_spend(agency, obelus, flags, allowed):
    made = obelus(
        "agency", f"{agency.name} 2", "--owner", "ana@example.com", "--json", *flags, as_agency=False
    )
    assert Api(key=json.loads(made.out)["api_key"]).get("models/")["may_use_operator_keys"] is allowed


@pytest.mark.parametrize("next_key", [None, "sk-harbour-the-next-one-0000"])
def test_a_run_under_way_stops_using_a_key_that_is_gone(agency, api, spender, next_key):
    def change_the_key(_):
        with agency.owner.tenant():
            if next_key:
                save_key(agency.owner, "anthropic", next_key)
            elif VendorKey.objects.exists():
                remove_key(agency.owner, "anthropic")
        connection.close()
        return "Short."

    def from_the_vendors_thread(request):
        with ThreadPoolExecutor() as elsewhere:
            return elsewhere.submit(change_the_key, request).result()

    withhold_operator_keys(agency)
    put(api, "vendor-keys/anthropic/", {"key": KEY})
    patch(api, "limits/", {"run_limit_usd": "0.11"})  # one call at a time
    spender.rewrite("*", from_the_vendors_thread)
    drive_together(run := start(agency))
    assert [sent.key for sent in spender.requests] == [KEY] + [next_key] * (SEATS - 1) * bool(next_key)
    assert now(agency, run).status == ("done" if next_key else "failed")
    assert next_key or "needs a key for Anthropic" in now(agency, run).error
