from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat

from config import command
from config.database import database_running
from operations.backups.making import back_up


class Command(command.Command):
    help = "Write everything, uploads included, to one file. Obelus may be running meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with database_running():  # not migrated: a backup is what one makes before an upgrade
            manifest = back_up(file)
        self.stdout.write(f"Backed up to {file} ({filesizeformat(file.stat().st_size)}).")
        self.stdout.write(
            "It holds the generated secret too, and so every vendor key. Keep it private."
            if manifest.generated_secret
            else "OBELUS_SECRET_KEY is not in it. Keep that too: vendor keys cannot be restored without it."
        )
