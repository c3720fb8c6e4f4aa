from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from accounts.management.tables import print_table
from exports.editions import authorship, edition_of
from exports.scenarios import scenarios_json


class Command(AgencyCommand):
    help = "Set a run's saved what-ifs beside the original."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("names", metavar="NAME", nargs="*", default=[], help="default: all of them")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            edition = edition_of(actor, options["run"])
            listing = scenarios_json(edition, options["names"])
        if options["as_json"]:
            self.print_json(listing)
        elif listing["results"]:
            columns, rows = listing["comparison"]["columns"], listing["comparison"]["rows"]
            print_table(["", *columns], ([row["label"], *row["cells"]] for row in rows))
            for notice in authorship(edition.run):
                self.stdout.write(edition.sheet.spell(notice.text))
        else:
            advice = f"No scenarios yet. Save one with `obelus whatif {edition.run.id} A4=19 --save NAME`."
            self.note(advice)
