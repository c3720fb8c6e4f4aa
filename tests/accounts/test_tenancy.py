import asyncio

import pytest
from django.apps import apps
from django.db import IntegrityError, ProgrammingError, connection
from django.db.models import ForeignKey

from accounts.models import AuditEntry, Client, Member, Organisation
from accounts.tenancy import across_agencies, tenant
from accounts.tenant_model import TenantModel
from briefs.actions import add_brief
from briefs.models import Brief, BriefVersion
from runs.bridge import in_database
from runs.models import Run

# Nothing of a tenant's is in these: people, sessions, leases, the task queue and Django's own books.
GLOBAL_TABLES = {
    "accounts_ratecount",
    "accounts_signinlink",
    "accounts_user",
    "auth_group",
    "auth_group_permissions",
    "auth_permission",
    "account_emailaddress",
    "account_emailconfirmation",
    "mfa_authenticator",
    "socialaccount_socialaccount",
    "socialaccount_socialapp",
    "socialaccount_socialtoken",
    "django_admin_log",
    "django_cache",
    "django_content_type",
    "django_migrations",
    "django_q_ormq",
    "django_q_schedule",
    "django_q_task",
    "django_session",
    "runs_lease",
    "runs_ratereport",
    "usersessions_usersession",
}
TENANT_MODELS = [model for model in apps.get_models() if issubclass(model, TenantModel)]


def test_every_table_is_confined_or_known_to_be_global(admin_connection):
    unconfined = admin_connection.execute("""
        SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
        AND NOT (relrowsecurity AND relforcerowsecurity
                 AND EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid AND polname = 'tenant'))
    """)
    assert {name for (name,) in unconfined} == GLOBAL_TABLES


def test_every_key_between_tenant_tables_includes_the_agency(admin_connection):
    keys = admin_connection.execute(
        "SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'"
    ).fetchall()
    for model in TENANT_MODELS:
        for field in model._meta.local_fields:
            if isinstance(field, ForeignKey) and issubclass(field.related_model, TenantModel):
                wanted = f"(organisation_id, {field.column}) REFERENCES {field.related_model._meta.db_table}("
                assert any(table == model._meta.db_table and wanted in key for table, key in keys), field


@pytest.mark.parametrize("model", TENANT_MODELS, ids=lambda model: model.__name__)
def test_a_query_that_forgets_to_ask_sees_no_other_agency(finished, rival, model):
    assert not model.objects.exists()
    with rival.owner.tenant():
        assert set(model.objects.values_list("organisation_id", flat=True)) <= {rival.id}


def test_a_client_sees_its_own_briefs_and_nothing_of_the_workings(finished, database):
    agency, edition = finished
    with agency.owner.tenant():
        add_brief(agency.owner, "Another client's secret launch", client=agency.other_client)
        add_brief(agency.owner, "A brief with no client")
    with agency.client_user.tenant():
        seen = {model for model in TENANT_MODELS if model.objects.exists()}
        assert seen == {Client, Brief, BriefVersion, Run}
        assert list(Client.objects.all()) == [agency.client]
        assert set(Brief.objects.values_list("client_id", flat=True)) == {agency.client.id}
        assert Run.objects.filter(pk=edition.run.pk).exists()


def test_a_row_cannot_be_written_into_another_agency(agency, rival):
    with pytest.raises(ProgrammingError, match="row-level security"), agency.owner.tenant():
        Client.objects.create(organisation_id=rival.id, name="Planted")


def test_a_row_cannot_point_into_another_agency(agency, rival):
    with pytest.raises(IntegrityError, match="briefs_brief_client_key"), agency.owner.tenant():
        Brief.objects.create(title="Theirs", client_id=rival.client.id)


def test_the_outer_tenant_comes_back_after_an_inner_one(agency, rival):
    with tenant(agency.id):
        with tenant(rival.id):
            assert Organisation.objects.get().id == rival.id
        assert Organisation.objects.get().id == agency.id
        with pytest.raises(ZeroDivisionError), tenant(rival.id):
            raise ZeroDivisionError
        assert Organisation.objects.get().id == agency.id
    assert not Organisation.objects.exists()


def test_the_directory_shows_who_belongs_where_and_lets_nothing_change(agency):
    with across_agencies():
        assert Member.objects.filter(organisation_id=agency.id).exists()
        assert not Client.objects.exists()
        assert Member.objects.update(role="owner") == 0


def test_interleaved_tasks_each_keep_their_own_tenant(agency, rival):
    def whose(organisation_id):
        with tenant(organisation_id):
            return Organisation.objects.get().id

    async def ask_all(ids):
        return await asyncio.gather(*(in_database(lambda id_=id_: whose(id_)) for id_ in ids))

    ids = [agency.id, rival.id] * 50
    assert asyncio.run(ask_all(ids)) == ids


def test_the_audit_history_is_append_only(agency):
    with agency.owner.tenant():
        assert AuditEntry.objects.filter(action="agency.created").exists()
    for statement in ("UPDATE accounts_auditentry SET action = ''", "DELETE FROM accounts_auditentry"):
        with pytest.raises(Exception, match="Cannot update or delete"), agency.owner.tenant():
            connection.cursor().execute(statement)
