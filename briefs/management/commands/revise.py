from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from briefs.differences import differences
from briefs.fields import QUESTIONS, points_in
from briefs.management.files import FILE_HELP, open_files
from briefs.revising import revise_with_files
from briefs.uploads.actions import warnings_for
from briefs.versions import version_numbered

SHOWN = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}  # as `git diff --word-diff` does


class Command(AgencyCommand):
    help = "Make a new version of a brief, and show what differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("brief", metavar="BRIEF_ID")
        parser.add_argument("files", metavar="FILE", nargs="*", default=[], help=f"to add: {FILE_HELP}")
        parser.add_argument("--text", help="replaces its words; empty, so that the files replace them")
        for point, question in QUESTIONS.items():
            parser.add_argument(f"--{point}", help=f"settles: {question}")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        files = open_files(options["files"])
        with actor.tenant():
            new = revise_with_files(actor, options["brief"], options["text"], files, points_in(options))
            old, warnings = version_numbered(new.brief, new.number - 1), warnings_for(new.brief)
        for passage in differences(old.text, new.text):
            self.stdout.write("".join(SHOWN[piece.kind].format(piece.text) for piece in passage))
        last_word = f"Saved as version {new.number}. To rerun a run on it: obelus again RUN"
        self.note("\n".join([*warnings, last_word]))
