from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from runs.costs import dollars
from runs.spending.actions import set_limits, terms_for
from runs.spending.limits import spent_this_month


class Command(AgencyCommand):
    help = "Show or set the spend limits. `obelus resume RUN --limit DOLLARS` raises one run's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--run", metavar="DOLLARS", help="the most that one run may spend")
        parser.add_argument("--month", metavar="DOLLARS", help="the most for a calendar month, in UTC")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            asked = {f"{name}_usd": options[name] for name in ("run", "month") if options[name] is not None}
            freed = set_limits(actor, **asked) if asked else []
            terms, spent_usd = terms_for(actor), spent_this_month()
        self.stdout.write(f"Each run: {dollars(terms.run_limit_usd)}")
        self.stdout.write(
            f"Each month: {dollars(terms.month_limit_usd)}, with {dollars(spent_usd)} spent so far"
        )
        for run in freed:
            self.stdout.write(f"Run {run.id} is queued again, for a worker or `obelus resume`.")
