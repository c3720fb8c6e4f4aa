import psycopg
import pytest
from django.db import ProgrammingError, connection


def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


@pytest.mark.parametrize(
    "statement",
    [
        "TRUNCATE django_session",
        "CREATE TABLE mine (id int)",
        "ALTER TABLE django_session DISABLE ROW LEVEL SECURITY",
        "DELETE FROM django_migrations WHERE false",
        "SET ROLE obelus_admin",
    ],
)
def test_the_app_can_only_read_and_write_rows(database, statement):
    with pytest.raises(ProgrammingError) as refusal:
        ask(statement)
    assert isinstance(refusal.value.__cause__, psycopg.errors.InsufficientPrivilege)


def test_an_idle_transaction_is_ended(database):
    assert ask("SHOW idle_in_transaction_session_timeout") == "30s"


def test_the_owner_bypasses_policies_without_being_a_superuser(admin_connection):
    powers = "SELECT rolbypassrls, rolsuper FROM pg_roles WHERE rolname = current_user"
    assert admin_connection.execute(powers).fetchone() == (True, False)


def test_the_server_is_off_the_network_and_knows_case_beyond_ascii(database):
    assert ask("SHOW listen_addresses") == ""
    assert ask("SELECT upper('são')") == "SÃO"
