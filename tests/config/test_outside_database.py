"""DATABASE_URL, with a database of its own on the tests' server standing in for an outside one."""

import secrets
from types import SimpleNamespace
from urllib.parse import quote

import psycopg
import pytest
from django.db import connections

from config.postgres import layout
from tests.config.processes import assert_refused, run_obelus


@pytest.fixture
def outside(database, tmp_path):
    name = f"outside_{secrets.token_hex(4)}"
    host = connections["default"].settings_dict["HOST"]

    def as_superuser(statement, dbname=name):
        with psycopg.connect(
            host=host, port=layout.PORT, user=layout.SUPERUSER, dbname=dbname, autocommit=True
        ) as connection:
            connection.execute(statement)

    as_superuser(f"CREATE ROLE {name}_app LOGIN; CREATE ROLE {name}_owner LOGIN BYPASSRLS", "postgres")
    as_superuser(f"CREATE DATABASE {name} OWNER {name}_owner", "postgres")
    env = {
        "OBELUS_HOME": str(tmp_path),
        "DATABASE_URL": f"postgres://{name}_app@/{name}?host={quote(host)}",
        "DATABASE_ADMIN_URL": f"postgres://{name}_owner@/{name}?host={quote(host)}",
    }
    return SimpleNamespace(env=env, app=f"{name}_app", owner=f"{name}_owner", run=as_superuser)


def test_the_owner_is_needed_only_to_migrate(outside, tmp_path):
    app_alone = {**outside.env, "DATABASE_ADMIN_URL": ""}
    assert_refused(run_obelus("login", env=app_alone), "needs migrating", "DATABASE_ADMIN_URL")
    assert run_obelus("migrate", env=outside.env).returncode == 0
    assert "/sign-in/" in run_obelus("login", env=app_alone).stdout
    assert not (tmp_path / "postgres").exists()


@pytest.mark.parametrize("tables", ["ALL TABLES IN SCHEMA public", "accounts_user"])
def test_grants_that_a_migration_never_reached_are_made_good(outside, tables):
    run_obelus("migrate", env=outside.env)
    outside.run(f"REVOKE ALL ON {tables} FROM {outside.app}")
    assert "/sign-in/" in run_obelus("login", env=outside.env).stdout


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("ALTER ROLE {app} SUPERUSER", "is a superuser"),
        ("ALTER ROLE {app} BYPASSRLS", "can bypass"),
        ("GRANT {owner} TO {app}", "can bypass"),
        ("CREATE TABLE owned (); ALTER TABLE owned OWNER TO {app}", "owns tables"),
        ("ALTER ROLE {owner} NOBYPASSRLS", "migrations would miss rows"),
        ("ALTER ROLE {app} NOLOGIN", "Check DATABASE_URL"),
    ],
)
def test_a_role_that_is_unfit_for_its_job_is_refused(outside, statement, fault):
    outside.run(statement.format(app=outside.app, owner=outside.owner))
    assert_refused(run_obelus("login", env=outside.env), fault)
