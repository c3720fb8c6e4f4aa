from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from briefs.actions import answer_run
from runs.management.attending import AttendingCommand


class Command(AttendingCommand):
    help = "Answer a waiting run's question, and carry on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("text", metavar="TEXT")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            run = answer_run(actor, options["run"], options["text"])
        self.attend(actor, run, options)
