import sys
from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from debates.actions import ask_follow_up
from exports.editions import edition_of
from exports.run_json import remark_json
from prose.references import without_typed_marks
from runs.management.attending import see_through
from runs.management.terminal import Terminal


class Command(AgencyCommand):
    help = "Ask a follow-up of a run that is done, and print the answer. Its document does not change."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("text", metavar="TEXT")
        parser.add_argument("--seat", default="", help="who answers (default: the panel's spokesperson)")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the follow-up as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            remark = ask_follow_up(actor, options["run"], options["text"], options["seat"])
        terminal = Terminal("Answering", shows_turns=False)
        see_through(actor, remark.run, terminal)
        with actor.tenant():
            follow_up = remark_json(edition_of(actor, remark.run_id), remark.pk)
        if options["as_json"]:
            self.print_json(follow_up)
        elif follow_up["answer"]:
            self.stdout.write(follow_up["answer"])
        if not follow_up["answer"]:
            reason = without_typed_marks(follow_up["error"])
            terminal.console.print(f"No answer. {reason} The run is still done: ask again.", soft_wrap=True)
            sys.exit(1)
