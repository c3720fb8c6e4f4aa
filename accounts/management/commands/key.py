from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.keys import SCOPES, UNNAMED, issue_key, keys_for, revoke_key
from accounts.management.base import AgencyCommand
from accounts.management.tables import print_table
from accounts.models import USUAL_KEY_DAYS, ApiKey


class Command(AgencyCommand):
    help = "Print a new API key, or list or revoke keys."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", help="what will use the new key")
        parser.add_argument("--scopes", help=f"some of {','.join(SCOPES)} (default: all)")
        parser.add_argument("--days", type=int, help=f"how long it lasts (default: {USUAL_KEY_DAYS})")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="list the agency's keys")
        instead.add_argument("--revoke", metavar="ID", help="revoke the key with this id")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        name, scopes, days, revoked = (options[each] for each in ("name", "scopes", "days", "revoke"))
        is_new = not options["list"] and revoked is None
        if not is_new and (name, scopes, days) != (None, None, None):
            raise Refused("--name, --scopes and --days are for a new key, and not for --list or --revoke.")
        with actor.tenant():
            if is_new:
                asked = None if scopes is None else scopes.replace(",", " ").split()
                days = USUAL_KEY_DAYS if days is None else days
                self.stdout.write(issue_key(actor, UNNAMED if name is None else name, asked, days))
            elif options["list"]:
                headers = ("Id", "Name", "Ends with", "Scopes", "Person", "Expires", "Last used", "Revoked")
                print_table(headers, map(_cells, keys_for(actor)))
            else:
                self.stdout.write(f"Revoked: {revoke_key(actor, revoked).name}")


def _cells(key: ApiKey) -> list[str]:
    moments = (key.expires_at, key.last_used_at, key.revoked_at)
    times = [f"{time:%Y-%m-%d %H:%M}" if time else "" for time in moments]
    scopes = ",".join(key.scopes or ["all"])
    return [str(key.pk), key.name, key.ends_with, scopes, key.member.user.email, *times]
