from io import StringIO

import pytest
from django.core.signing import TimestampSigner
from django_q.models import OrmQ

from accounts.errors import Refused
from accounts.sealing import seal, unseal
from operations.management.commands.rekey import Command
from runs.spending.access import agency_access
from runs.spending.actions import save_key
from tests.api.fuzzing import rolled_back
from tests.joining.people import code_from, is_signed_in, sign_in, turn_on_two_factor, with_password
from webhooks.models import Webhook

VENDOR_KEY = "sk-ant-a-key-for-rekeying"


def rekey():
    """Not through `execute`, which would close the connection and its transaction."""
    Command(stdout=(said := StringIO())).handle()
    return said.getvalue()


def test_secrets_and_queued_tasks_outlive_a_change_of_key_and_sessions_do_not(agency, settings, monkeypatch):
    with rolled_back():  # other tests' secrets are in this database too
        email, old_key = with_password(agency.owner), settings.SECRET_KEY
        secret, codes = turn_on_two_factor(earlier := sign_in(email))
        with agency.owner.tenant():
            save_key(agency.owner, "anthropic", VENDOR_KEY)
            hook = Webhook(url="https://example.com/", events=[])
            hook.sealed_secret = seal("whsec", agency.id, hook.id)
            hook.save()
        task = OrmQ.objects.create(key="obelus", payload=TimestampSigner(salt="obelus").sign("a task"))

        settings.SECRET_KEY = "the new key"
        monkeypatch.setenv("OBELUS_OLD_SECRET_KEY", "a mistyped key")
        with pytest.raises(Refused, match="nothing was changed"):
            rekey()
        monkeypatch.setenv("OBELUS_OLD_SECRET_KEY", old_key)
        assert "already: 0." in rekey()
        assert "moved: 0." in rekey()

        with agency.owner.tenant():
            assert agency_access().own_keys == (("anthropic", VENDOR_KEY),)
            assert unseal(bytes(Webhook.objects.get().sealed_secret), agency.id, hook.id) == "whsec"
        assert TimestampSigner(salt="obelus").unsign(OrmQ.objects.get(pk=task.pk).payload) == "a task"
        assert not is_signed_in(earlier)
        for code in (code_from(secret), codes[0]):
            client = sign_in(email)
            client.post("/accounts/2fa/code/", {"code": code})
            assert is_signed_in(client)
