from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from accounts.management.files import add_output_argument, write_output
from exports.editions import edition_of
from exports.files import TYPES, export
from exports.scenarios import open_scenario


class Command(AgencyCommand):
    help = "Write a run's document or data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("--as", dest="type", metavar="TYPE", required=True, help=", ".join(TYPES))
        add_output_argument(parser)
        parser.add_argument("--scenario", metavar="NAME", help="at the values of this saved what-if")
        parser.add_argument("--part", default="", help="only this part, such as a campaign's press-kit")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            edition = edition_of(actor, options["run"])
            if options["scenario"]:
                edition = open_scenario(edition, options["scenario"])
            file = export(actor, edition, options["type"], options["part"])
        write_output(options["output"], file.content)
