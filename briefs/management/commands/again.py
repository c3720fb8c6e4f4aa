from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from debates.rerunning import rerun
from runs.management.attending import AttendingCommand


class Command(AttendingCommand):
    help = "Run an earlier run's format and options on the newest version of its brief."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            run = rerun(actor, options["run"])
        self.attend(actor, run, options)
        self.note(f"To see what changed: obelus changes {run.id}")
