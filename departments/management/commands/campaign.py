from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from briefs.actions import start_run
from briefs.fields import QUESTIONS
from briefs.management.starting import add_brief_arguments, add_given_brief, files_given
from debates.management.options import add_profile_option
from departments.actions import start_from_strategy
from runs.management.attending import AttendingCommand

POINTS = [point for point in QUESTIONS if point != "campaign"]


class Command(AttendingCommand):
    help = "Build a campaign, a press kit and a design brief from a brief or a strategy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_brief_arguments(parser, POINTS)
        parser.add_argument(
            "--from", dest="strategy", metavar="RUN", help="a finished strategy, in place of a brief"
        )
        add_profile_option(parser)
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        if options["strategy"] is None:
            files = files_given(options)
            with actor.tenant():
                brief = add_given_brief(actor, files, options)
                run = start_run(actor, brief.id, "campaign", {"profile": options["profile"]})
        elif options["brief"] or any(options[name] is not None for name in ("text", "client", *POINTS)):
            raise Refused("With --from, the brief and the client are the strategy's own. Leave out the rest.")
        else:
            with actor.tenant():
                run = start_from_strategy(actor, options["strategy"], profile=options["profile"])
        self.attend(actor, run, options)
