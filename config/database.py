"""Makes the database ready for use, and checks that each role is fit for its job."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from django.core.management import call_command
from django.db import OperationalError, ProgrammingError, connections
from django.db.migrations.executor import MigrationExecutor
from psycopg import Connection, errors, sql

from accounts.client_limits import install_client_limits
from accounts.errors import Refused
from accounts.records import guard_triggers
from config.environment import DATABASE_VARIABLES, is_database_embedded
from config.postgres.server import embedded_server
from config.schema import applied_migrations, known_migrations

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool

MIGRATION_LOCK = int.from_bytes(b"obelus")  # any number, so long as every machine uses the same

# Membership counts, because a member can become the role. To PostgreSQL, a superuser is a member of all.
PRIVILEGES = """
    SELECT current_user,
        EXISTS (SELECT FROM pg_roles WHERE rolsuper AND pg_has_role(oid, 'MEMBER')),
        EXISTS (SELECT FROM pg_roles WHERE rolbypassrls AND pg_has_role(oid, 'MEMBER')),
        EXISTS (SELECT FROM pg_tables WHERE schemaname = 'public' AND pg_has_role(tableowner, 'MEMBER'))
"""
HAS_UNREADABLE_TABLE = """
    SELECT EXISTS (
        SELECT FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
            AND NOT has_table_privilege(oid, 'SELECT')
    )
"""
# No TRUNCATE, which ignores both row-level security and row triggers.
GRANTS = sql.SQL("""
    GRANT USAGE ON SCHEMA public TO {role};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO {role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role};
    REVOKE TRUNCATE, REFERENCES, TRIGGER ON ALL TABLES IN SCHEMA public FROM {role};
    REVOKE INSERT, UPDATE, DELETE ON django_migrations FROM {role};
""")


@contextmanager
def database_running() -> Iterator[None]:
    with embedded_server() if is_database_embedded() else nullcontext():
        try:
            yield
        finally:
            connections.close_all()


@contextmanager
def database_ready() -> Iterator[None]:
    """A running, migrated database, reached as a role that row-level security binds."""
    with database_running():
        refuse_privileged_role()
        if needs_migrating():
            call_command("migrate", verbosity=0, interactive=False)
        yield


def refuse_privileged_role() -> None:
    role, *powers = one_row("default", PRIVILEGES)
    faults = ("is a superuser", "can bypass row-level security", "owns tables")
    for fault, holds in zip(faults, powers, strict=True):
        if holds:
            raise Refused(
                f"The database role {role} {fault}, so agencies would not be kept apart. "
                "Give DATABASE_URL a role that owns nothing, and DATABASE_ADMIN_URL the owner."
            )


def refuse_bound_admin() -> None:
    admin, bypasses = one_row(
        "admin", "SELECT rolname, rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user"
    )
    if not bypasses:
        raise Refused(
            f"The database role {admin} cannot bypass row-level security, so backups and migrations would "
            "miss rows. Give it BYPASSRLS."
        )


def refuse_pool() -> None:
    """For a process that forks: its children would share pooled connections and read each other's rows."""
    if any(connection.settings_dict["OPTIONS"].get("pool") for connection in connections.all()):
        raise Refused(
            "Workers cannot use a connection pool: they would receive each other's rows. "
            "Only the web process may have `pool` in its database settings."
        )


def renew_all_at_once(pool: "ConnectionPool[Any]") -> None:
    """After a restart a pool would try its dead connections one by one, waiting twice as long after each."""

    def check(connection: Connection[Any]) -> None:
        try:
            pool.check_connection(connection)
        except errors.OperationalError:
            pool.check()
            raise

    pool._check = check  # Django passes its own to the constructor, and so lets no setting do it


@contextmanager
def migrating() -> Iterator[None]:
    """One migrator at a time, on any number of machines; afterwards the app's role gets its grants."""
    if "admin" not in connections:
        raise Refused("The database needs migrating. Set DATABASE_ADMIN_URL to the role that owns it.")
    refuse_privileged_role()
    refuse_bound_admin()
    (app_role,) = one_row("default", "SELECT current_user")
    try:
        one_row("admin", f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
        refuse_another_history()
        yield
        with connections["admin"].cursor() as cursor:
            install_client_limits(cursor)
            guard_triggers(cursor)
            cursor.execute(GRANTS.format(role=sql.Identifier(app_role)).as_string())
    finally:
        connections["admin"].close()  # which releases the lock


def refuse_another_history() -> None:
    """A database that is only ahead of this code has nothing to apply, and serves during an upgrade."""
    foreign = sorted(applied_migrations(connections["admin"]) - known_migrations())
    if foreign and _is_behind(MigrationExecutor(connections["admin"])):
        raise Refused(
            f"The database has the migration {foreign[0]}, which this Obelus lacks, so it was left "
            "as it is. Use the Obelus that made it, or another OBELUS_HOME or database."
        )


def needs_migrating() -> bool:
    """Also true while the grants are missing, because a migration is under way or was cut off."""
    try:
        executor = MigrationExecutor(connections["default"])
    except ProgrammingError as error:
        if isinstance(error.__cause__, errors.InsufficientPrivilege):
            return True
        raise
    # In this order: only once nothing is left to apply can no further table appear.
    return _is_behind(executor) or bool(one_row("default", HAS_UNREADABLE_TABLE)[0])


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def one_row(alias: str, query: str) -> tuple[Any, ...]:
    try:
        connections[alias].ensure_connection()
    except OperationalError as error:
        advice = "" if is_database_embedded() else f" Check {DATABASE_VARIABLES[alias]}."
        raise Refused(f"The database does not answer: {str(error).splitlines()[0]}.{advice}") from error
    with connections[alias].cursor() as cursor:
        cursor.execute(query)
        return tuple(cursor.fetchone())
