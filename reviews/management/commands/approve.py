from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from exports.editions import edition_of
from reviews.approvals import approve, version_of


class Command(AgencyCommand):
    help = "Approve a run's deliverable for publication, as it stands now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("--only", metavar="VERSION", help="refuse unless it is still this version")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            version = options["only"] or version_of(edition_of(actor, options["run"]))
            approve(actor, options["run"], version)
        self.stdout.write(f"Version {version} is approved for publication. Any change ends the approval.")
