from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from departments.actions import rerun_department
from departments.agents import DEPARTMENTS
from runs.management.attending import AttendingCommand


class Command(AttendingCommand):
    help = "Run one department of a campaign again, on the same upstream work. Those after it follow."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("department", metavar="DEPARTMENT", help=", ".join(DEPARTMENTS))
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            run = rerun_department(actor, options["run"], options["department"])
        self.attend(actor, run, options)
