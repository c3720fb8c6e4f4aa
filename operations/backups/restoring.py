"""Restoring a backup, in one transaction: whatever goes wrong, the database is as it was."""

import os
import zlib
from pathlib import Path
from shutil import copyfileobj
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.db import connections
from pydantic import ValidationError

from accounts.errors import Refused
from accounts.sealing import unseal
from config.database import migrating, one_row
from config.home import replace_generated_secret
from config.schema import known_migrations
from operations.backups.manifest import DUMP, MANIFEST, PROOF_PLACE, Manifest
from operations.backups.programs import ask, postgres_major, require_admin, running

PSQL_OPTIONS = ("--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")
# Not --single-transaction, which would commit whatever had been read when a damaged file ended.
OPENING = b"BEGIN; SET LOCAL client_min_messages = error; DROP SCHEMA IF EXISTS public CASCADE;\n"
CLOSING = b"\nCOMMIT;\nANALYZE;\n"
OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
"""
DJANGOS_TABLES = {"django_migrations", "django_cache"}


def restore(path: Path, *, replace: bool, lose_secrets: bool) -> Manifest:
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            require_admin()
            _refuse_newer(manifest)
            adopts_secret = bool(manifest.generated_secret) and not os.environ.get("OBELUS_SECRET_KEY")
            if not (adopts_secret or lose_secrets):
                _refuse_other_key(manifest)
            with migrating():  # which lets one restorer in at a time, and then gives the app its grants
                _refuse_while_in_use()
                if not replace:
                    _refuse_to_destroy()
                _load(archive)
                if adopts_secret:
                    replace_generated_secret(manifest.generated_secret)
    except (BadZipFile, EOFError, KeyError, ValidationError, zlib.error) as error:
        raise Refused(f"{path} is damaged, or is not a backup of Obelus. Nothing was changed.") from error
    except OSError as error:
        raise Refused(f"Cannot restore {path}: {error.strerror}.") from error
    return manifest


def _load(archive: ZipFile) -> None:
    if archive.testzip():  # before psql is given a byte of it
        raise BadZipFile
    with archive.open(DUMP) as dump, running("psql", *PSQL_OPTIONS, is_fed=True) as psql:
        psql.write(OPENING)
        copyfileobj(dump, psql)
        psql.write(CLOSING)


def _refuse_newer(manifest: Manifest) -> None:
    if unknown := sorted(set(manifest.migrations) - known_migrations()):
        raise Refused(
            f"This backup is from a later Obelus, which has {unknown[0]}. Upgrade, then restore it."
        )
    if manifest.postgres_major > postgres_major():
        raise Refused(
            f"This backup is from PostgreSQL {manifest.postgres_major}, and this server is "
            f"{postgres_major()}. Restore it on {manifest.postgres_major} or newer."
        )


def _refuse_other_key(manifest: Manifest) -> None:
    if manifest.sealed_secrets and not unseal(manifest.sealed_proof, PROOF_PLACE):
        where = (
            f"generated_secret in its {MANIFEST}"
            if manifest.generated_secret
            else "the one it was made under"
        )
        raise Refused(
            "This backup's vendor keys, webhook secrets or second factors are under another secret key. "
            f"Set OBELUS_SECRET_KEY to {where}, or add --lose-secrets and have them entered again."
        )


def _refuse_while_in_use() -> None:
    if one_row("default", OTHER_SESSIONS)[0]:
        raise Refused("Obelus is using this database. Stop every `up`, `worker` and command first.")


def _refuse_to_destroy() -> None:
    tables = set(connections["admin"].introspection.table_names())
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)} | DJANGOS_TABLES
    has_people = "accounts_user" in tables and ask("SELECT EXISTS (SELECT FROM accounts_user)")
    if has_people or tables - ours:
        raise Refused(
            "This database holds data, all of which a restore would destroy. "
            "Add --replace if that is what you want, or restore into an empty one."
        )
