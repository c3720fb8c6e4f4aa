from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.agencies import client_named
from accounts.errors import Refused
from briefs.actions import add_brief
from briefs.fields import QUESTIONS
from briefs.management.files import read_argument
from debates.management.options import add_format_options, asked_options
from debates.rosters.actions import roster_named
from debates.rosters.starting import start_seated_run
from runs.formats import USUAL_FORMAT, formats
from runs.management.attending import AttendingCommand


class Command(AttendingCommand):
    help = "Debate a brief or a topic into a strategy, a verdict or ideas."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("brief", metavar="BRIEF", nargs="?", help="a text file, or - for standard input")
        parser.add_argument("--text", help="the brief itself, in place of a file")
        parser.add_argument(
            "--mode", help=f"one of {', '.join(formats())} (default: that of --roster, or {USUAL_FORMAT})"
        )
        add_format_options(parser)
        parser.add_argument(
            "--client", help="whose brief it is: the run starts from what is known about them"
        )
        for field, question in QUESTIONS.items():
            parser.add_argument(f"--{field}", help=f"settles: {question}")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        if (options["brief"] is None) == (options["text"] is None):
            raise Refused('Give the brief once: as a file, as - for standard input, or with --text "…".')
        text = options["text"] if options["brief"] is None else read_argument(options["brief"])
        settled = {field: options[field] for field in QUESTIONS if options[field] is not None}
        with actor.tenant():
            saved = options["saved_roster"]
            mode = options["mode"] or (roster_named(actor, saved).format if saved else USUAL_FORMAT)
            client = client_named(actor, options["client"]) if options["client"] else None
            brief = add_brief(actor, text, client=client, settled=settled)
            run = start_seated_run(actor, brief.id, mode, asked_options(mode, options))
        self.attend(actor, run, options)
