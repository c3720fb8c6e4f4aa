from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from runs.actions import resume_run
from runs.management.attending import AttendingCommand
from runs.spending.actions import raise_run_limit


class Command(AttendingCommand):
    help = "Carry an interrupted, stopped, partial or failed run on from its finished steps."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("--limit", metavar="DOLLARS", help="first raise this run's spend limit to this")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            if options["limit"] is not None:
                raise_run_limit(actor, options["run"], options["limit"])
            run = resume_run(actor, options["run"])
        self.attend(actor, run, options)
