from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from accounts.errors import NotFound
from accounts.models import User
from accounts.sign_in import local_sign_in_path, sign_in_path
from config.command import DatabaseCommand
from config.home import last_address


class Command(DatabaseCommand):
    help = "Print a fresh sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", metavar="EMAIL", nargs="?", help="default: the local agency's owner")

    def handle(self, *args: Any, email: str | None, **options: Any) -> None:
        if email is None:
            path = local_sign_in_path()
        elif user := User.objects.filter(email=email.strip().lower()).first():
            path = sign_in_path(user.id)
        else:
            raise NotFound(f"Nobody has the address {email}. `obelus agency NAME --owner {email}` adds them.")
        self.stdout.write((settings.PUBLIC_URL or last_address()).rstrip("/") + path)
