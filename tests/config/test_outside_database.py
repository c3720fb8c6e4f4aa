"""DATABASE_URL and its two roles."""

import pytest

from tests.config.processes import assert_refused, run_obelus


def test_the_owner_is_needed_only_to_migrate(outside, tmp_path):
    app_alone = {**outside.env, "DATABASE_ADMIN_URL": ""}
    assert_refused(run_obelus("login", env=app_alone), "needs migrating", "DATABASE_ADMIN_URL")
    assert run_obelus("migrate", env=outside.env).returncode == 0
    assert "/sign-in/" in run_obelus("login", env=app_alone).stdout
    assert not (tmp_path / "postgres").exists()


def test_missing_grants_are_made_good_and_another_history_is_left_alone(outside):
    run_obelus("migrate", env=outside.env)
    outside.run("INSERT INTO django_migrations (app, name, applied) VALUES ('runs', '9999_later', now())")
    for tables in ("ALL TABLES IN SCHEMA public", "accounts_user"):
        outside.run(f"REVOKE ALL ON {tables} FROM {outside.app}")
        assert "/sign-in/" in run_obelus("login", env=outside.env).stdout

    outside.run("DELETE FROM django_migrations WHERE app = 'dashboard' AND name = '0002_matches'")
    assert_refused(run_obelus("login", env=outside.env), "runs.9999_later", "left as it is")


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
