from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from accounts.management.files import open_argument
from saved.actions import load_run
from saved.file import LARGEST_BYTES


class Command(AgencyCommand):
    help = "Add a saved run to the agency, and print its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="made by `obelus save`, or - for standard input")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        content, _ = open_argument(options["file"], LARGEST_BYTES)
        with actor.tenant():
            run = load_run(actor, content)
        self.stdout.write(str(run.id))
