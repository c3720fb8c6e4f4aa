from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from operations.erasure import erase_agency


class Command(AgencyCommand):
    help = "Delete an agency and all its data, for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--confirm", metavar="NAME", default="", help="the agency's name, exactly")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        erase_agency(actor, options["confirm"])
        self.stdout.write("The agency and all its data are deleted. Backups made until now still hold them.")
