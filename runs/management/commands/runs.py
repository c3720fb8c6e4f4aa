from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from exports.run_json import run_summary
from runs.actions import runs_for
from runs.costs import dollars


class Command(AgencyCommand):
    help = "List runs, newest first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            runs = list(runs_for(actor).listed())
        if options["as_json"]:
            summaries = [run_summary(run, run.cost_usd) for run in runs]
            self.print_json(summaries)
            return
        for run in runs:
            cost = dollars(run.cost_usd) + " simulated" * run.simulated
            when, title = f"{run.created_at:%Y-%m-%d %H:%M}", run.brief_version.brief.title
            self.stdout.write(f"{run.id}  {when}  {run.format}  {run.status:8} {cost:16} {title}")
        if not runs:
            self.note("No runs yet. Start one with `obelus debate BRIEF`.")
