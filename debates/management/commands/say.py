from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from debates.actions import put_to_panel
from runs.management.attending import how_to_go_on


class Command(AgencyCommand):
    help = "Put a question or a fact to a panel that is still sitting. It is heard at the next break."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("text", metavar="TEXT")
        parser.add_argument(
            "--fact", action="store_true", help="its numbers count as supplied; needs --source"
        )
        parser.add_argument("--source", default="", help="where the fact comes from")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            remark = put_to_panel(
                actor, options["run"], options["text"], is_fact=options["fact"], source=options["source"]
            )
        run = remark.run
        if run.is_active:
            self.stdout.write(f"The panel will hear your {remark.kind} at its next break.")
        else:
            self.stdout.write(f"The panel will hear your {remark.kind} when the run goes on.")
            self.stdout.write(how_to_go_on(actor, run, options))
