from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from operations.files import written_whole
from operations.takeout import write_takeout


class Command(AgencyCommand):
    help = "Write all of one agency's data, but for its secrets, to a zip file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant(), written_whole(options["file"]) as file:
            write_takeout(actor, file)
        self.stdout.write(f"Wrote {options['file']}.")
