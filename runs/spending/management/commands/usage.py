from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from accounts.management.tables import print_table
from runs.costs import dollars
from runs.spending.usage import (
    DIMENSIONS,
    Row,
    Selection,
    dimensions_in,
    export_usage,
    shown,
    usage_for,
    usage_json,
)


class Command(AgencyCommand):
    help = "Show what was spent, by month, client, format and model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--by", default="", help=f"any of {','.join(DIMENSIONS)} (default: all)")
        parser.add_argument("--since", default="", metavar="YYYY-MM", help="the first month")
        parser.add_argument("--until", default="", metavar="YYYY-MM", help="the last month")
        parser.add_argument("--client", default="", help="only this client's, by name or id")
        parser.add_argument("--format", default="", help="only this format's")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", dest="as_json", help="print it as JSON")
        output.add_argument("--csv", action="store_true", help="print it as CSV")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        filters = {name: options[name] for name in ("since", "until", "client", "format")}
        chosen = Selection(dimensions_in(options["by"]), **filters)
        with actor.tenant():
            if options["csv"]:
                self.stdout.write(export_usage(actor, chosen), ending="")
                return
            rows = list(usage_for(actor, chosen))
        if options["as_json"]:
            self.print_json(list(map(usage_json, rows)))
        elif rows:
            lines = ([*(row[by] for by in chosen.by), *_amounts(row)] for row in map(shown, rows))
            print_table([*chosen.by, "runs", "calls", "cost"], lines)
        else:
            self.note("No usage to show.")


def _amounts(row: Row) -> list[str]:
    cost = dollars(row["cost_usd"]) + " simulated" * row["simulated"]
    if unpriced := row["unpriced_calls"]:
        cost += f", and {unpriced:,} with no known price"
    return [f"{row['runs']:,}", f"{row['calls']:,}", cost]
