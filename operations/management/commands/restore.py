from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config import command
from config.database import database_ready, database_running
from operations.backups.restoring import restore


class Command(command.Command):
    help = "Restore a backup, and bring it up to date. Restore only files that you trust."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="destroy what the database holds now")
        parser.add_argument(
            "--lose-secrets",
            action="store_true",
            help="go on under another secret key, losing vendor keys, webhook secrets and second factors",
        )

    def handle(self, *args: Any, file: Path, replace: bool, lose_secrets: bool, **options: Any) -> None:
        with database_running():
            manifest = restore(file, replace=replace, lose_secrets=lose_secrets)
            with database_ready():
                self.stdout.write(f"Restored the backup of {manifest.made_at}.")
