from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from briefs.management.starting import add_brief_arguments, add_given_brief, files_given
from debates.management.options import add_format_options, asked_options
from debates.rosters.actions import roster_named
from debates.rosters.starting import start_seated_run
from runs.formats import USUAL_FORMAT, formats
from runs.management.attending import AttendingCommand


class Command(AttendingCommand):
    help = "Debate a brief or a topic into a strategy, a verdict or ideas."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_brief_arguments(parser)
        parser.add_argument(
            "--mode", help=f"one of {', '.join(formats())} (default: that of --roster, or {USUAL_FORMAT})"
        )
        add_format_options(parser)
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        files, saved = files_given(options), options["saved_roster"]
        with actor.tenant():
            mode = options["mode"] or (roster_named(actor, saved).format if saved else USUAL_FORMAT)
            brief = add_given_brief(actor, files, options)
            run = start_seated_run(actor, brief.id, mode, asked_options(mode, options))
        self.attend(actor, run, options)
