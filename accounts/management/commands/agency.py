import json
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings

from accounts.joining.operating import PASSWORD_DROPPED, add_agency, allow_operator_keys
from accounts.keys import issue_key
from accounts.models import USUAL_KEY_DAYS
from config.command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Create an agency, with an owner and an API key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--owner", metavar="EMAIL", required=True)
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="print its id and key as JSON"
        )
        parser.add_argument(
            "--operator-keys",
            action=BooleanOptionalAction,
            default=not settings.PRODUCTION,
            help="let it spend the vendors' keys in this environment (default: except in production)",
        )

    def handle(self, *args: Any, name: str, owner: str, as_json: bool, **options: Any) -> None:
        actor, lost_password = add_agency(name, owner)
        if lost_password:
            self.stderr.write(PASSWORD_DROPPED.format(email=owner))
        with actor.tenant():
            key = issue_key(actor)
        allow_operator_keys(
            actor.organisation_id, options["operator_keys"], user_id=actor.user_id, door="cli"
        )
        if as_json:
            self.stdout.write(json.dumps({"id": str(actor.organisation_id), "api_key": key}))
        else:
            self.stdout.write(f"Created {name} ({actor.organisation_id}).")
            self.stdout.write(
                "It may spend the operator's vendor keys."
                if options["operator_keys"]
                else "It needs vendor keys of its own: Settings › Models and limits."
            )
            self.stdout.write(f"API key for {USUAL_KEY_DAYS} days, shown only this once: {key}")
            self.stdout.write(f"For a sign-in link: obelus login {owner}")
