from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from accounts.management.files import add_output_argument, write_output
from saved.actions import save_run


class Command(AgencyCommand):
    help = "Write the whole of a run to a file that any Obelus can load."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        add_output_argument(parser)
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            file = save_run(actor, options["run"])
        write_output(options["output"], file.content)
