from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from debates.council.check_ins import check_in, check_in_json

FIGURES = {
    "spend": "all spend so far, in the plan's currency",
    "revenue": "all revenue so far, in the plan's currency",
    "conversions": "how many so far",
}


class Command(AgencyCommand):
    help = "Enter a council campaign's real figures, and hear whether to continue or pause."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        for name, meaning in FIGURES.items():
            parser.add_argument(f"--{name}", required=True, help=meaning)
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the check-in as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            entered = check_in(actor, options["run"], **{name: options[name] for name in FIGURES})
            shown = check_in_json(entered)
        if options["as_json"]:
            self.print_json(shown)
            return
        self.stdout.write(" ".join([f"{entered.get_advice_display()}.", *entered.reasons]))
        if entered.early:
            self.stdout.write(f"This is an early reading: the kill date is {entered.ruling.kill_on}.")
