import json
from argparse import ArgumentParser
from typing import Any

from accounts.joining.operating import PASSWORD_DROPPED, add_agency
from accounts.keys import issue_key
from config.command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Create an agency, with an owner and an API key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--owner", metavar="EMAIL", required=True)
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="print its id and key as JSON"
        )

    def handle(self, *args: Any, name: str, owner: str, as_json: bool, **options: Any) -> None:
        actor, lost_password = add_agency(name, owner)
        if lost_password:
            self.stderr.write(PASSWORD_DROPPED.format(email=owner))
        with actor.tenant():
            key = issue_key(actor)
        if as_json:
            self.stdout.write(json.dumps({"id": str(actor.organisation_id), "api_key": key}))
        else:
            self.stdout.write(f"Created {name} ({actor.organisation_id}).")
            self.stdout.write(f"API key, shown only this once: {key}")
            self.stdout.write(f"For a sign-in link: obelus login {owner}")
