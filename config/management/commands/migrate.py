from typing import Any

from django.core.management.commands import migrate

from config import command
from config.database import database_running, migrating


class Command(command.Command, migrate.Command):
    help = "Bring the database up to date. Other commands do this themselves when they need to."

    def handle(self, *args: Any, **options: Any) -> None:
        with database_running(), migrating():
            migrate.Command.handle(self, *args, **{**options, "database": "admin"})
