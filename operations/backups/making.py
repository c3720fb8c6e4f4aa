"""Making a backup. It is of one moment, and Obelus can go on working meanwhile."""

import os
from base64 import b64encode
from pathlib import Path
from shutil import copyfileobj
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connections
from django.utils import timezone

from accounts.errors import Refused
from accounts.sealing import seal
from config.schema import applied_migrations
from operations.backups.manifest import DUMP, MANIFEST, PROOF_PLACE, Manifest
from operations.backups.programs import ask, postgres_major, require_admin, running
from operations.files import written_whole

SEALED_SECRETS = """
    SELECT (SELECT count(*) FROM spending_vendorkey) + (SELECT count(*) FROM webhooks_webhook)
        + (SELECT count(*) FROM mfa_authenticator)
"""
# Never --enable-row-security: a role that the policies bind would then dump no agency's rows, and succeed.
DUMP_OPTIONS = ("--schema=public", "--no-owner", "--no-privileges", "--no-tablespaces", "--encoding=UTF8")


def back_up(path: Path) -> Manifest:
    require_admin()
    if not (migrations := applied_migrations(connections["admin"])):
        raise Refused("This database holds nothing to back up. Check OBELUS_HOME or DATABASE_URL.")
    manifest = Manifest(
        made_at=timezone.now().isoformat(timespec="seconds"),
        postgres_major=postgres_major(),
        migrations=sorted(migrations),
        sealed_secrets=ask(SEALED_SECRETS),
        sealed_proof=b64encode(seal(PROOF_PLACE, PROOF_PLACE)),
        generated_secret="" if os.environ.get("OBELUS_SECRET_KEY") else settings.SECRET_KEY,
    )
    with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        with running("pg_dump", *DUMP_OPTIONS) as dump, archive.open(DUMP, "w", force_zip64=True) as member:
            copyfileobj(dump, member)
    return manifest
