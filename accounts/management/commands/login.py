from argparse import ArgumentParser
from typing import Any

from accounts.agencies import local_owner
from accounts.errors import Refused
from accounts.joining.operating import clear_credentials, issue_link, person_with
from accounts.models import User
from config.command import DatabaseCommand, site_address


class Command(DatabaseCommand):
    help = "Print a fresh sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", metavar="EMAIL", nargs="?", help="default: the local agency's owner")
        parser.add_argument("--reset", action="store_true", help="first clear their password and two-factor")

    def handle(self, *args: Any, email: str | None, reset: bool, **options: Any) -> None:
        user = person_with(email) if email else User.objects.get(pk=local_owner().user_id)
        if not user.is_active:
            raise Refused(f"The account of {user.email} is switched off. Switch it on at /operator/.")
        if reset:
            clear_credentials(user)
        self.stdout.write(site_address() + issue_link(user))
