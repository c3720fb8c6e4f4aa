from argparse import ArgumentParser
from typing import Any

from accounts.agencies import owner_of
from accounts.joining.operating import (
    PASSWORD_DROPPED,
    allow_operator_keys,
    make_operator,
    remove_operator,
)
from config.command import DatabaseCommand

ACTIONS = ("add", "remove", "allow-keys", "deny-keys")


class Command(DatabaseCommand):
    help = "Add or remove an operator, or let an agency spend the operator's vendor keys."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=ACTIONS)
        parser.add_argument("whom", metavar="EMAIL|AGENCY", help="a person; for keys, an agency's name or id")

    def handle(self, *args: Any, action: str, whom: str, **options: Any) -> None:
        if action == "add":
            if make_operator(whom):
                self.stderr.write(PASSWORD_DROPPED.format(email=whom))
            self.stdout.write(f"{whom} may open /operator/. For a sign-in link: obelus login {whom}")
        elif action == "remove":
            remove_operator(whom)
            self.stdout.write(f"{whom} is not an operator.")
        else:
            owner, allowed = owner_of(whom), action == "allow-keys"
            allow_operator_keys(owner.organisation_id, allowed, user_id=owner.user_id, door="cli")
            self.stdout.write(f"{whom} {'may' if allowed else 'may not'} spend the operator's keys.")
