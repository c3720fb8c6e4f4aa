"""What the app's own database role can do to records, whatever SQL it is made to send."""

import pytest
from django.db import DatabaseError, connection

from accounts.models import AuditEntry
from accounts.tenancy import across_agencies, tenant

IGNORE_ALL = "SELECT set_config('pgtrigger.ignore', array_agg(tgname)::text, true) FROM pg_trigger"


def send(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@pytest.mark.parametrize(
    "change", ["DELETE FROM accounts_auditentry", "UPDATE accounts_auditentry SET action = 'nothing'"]
)
def test_the_apps_role_cannot_set_the_triggers_aside(agency, change):
    with pytest.raises(DatabaseError, match="Cannot update or delete"), agency.owner.tenant():
        send(IGNORE_ALL, change)


def test_no_key_cascades_since_that_would_run_as_the_owner(admin_connection):
    acting = "SELECT conname FROM pg_constraint WHERE confdeltype IN ('c', 'n', 'd') OR confupdtype = 'c'"
    assert admin_connection.execute(acting).fetchall() == []


def test_erasure_needs_an_agencys_whole_tenant(agency):
    client = agency.client.id
    for part in (across_agencies(), tenant(agency.id, client), tenant(agency.id, only_clients=[client])):
        with pytest.raises(DatabaseError, match="whole tenant"), part:
            send("SELECT operations_erase_agency()")
    with agency.owner.tenant():
        assert AuditEntry.objects.exists()
