from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from departments.actions import decide_point
from departments.management.settling import where_it_stands


class Command(AgencyCommand):
    help = "Sign off a campaign's condition, or close a finding by striking out the words at fault."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("point", metavar="POINT", help="its id, such as R1")
        parser.add_argument("--reason", required=True, help="it goes on the record")
        parser.add_argument(
            "--keep", action="store_true", help="overrule an objection to quality, and keep the wording"
        )
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            decision = decide_point(
                actor, options["run"], options["point"], reason=options["reason"], keep=options["keep"]
            )
            standing = where_it_stands(actor, options["run"])
        outcome = "overruled" if decision.keeps_wording else "closed"
        self.stdout.write(f"{decision.point} is {outcome}.\n{standing}")
