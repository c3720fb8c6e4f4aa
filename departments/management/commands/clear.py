from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from departments.actions import clear_claim, withdraw_clearance
from departments.management.settling import where_it_stands


class Command(AgencyCommand):
    help = "Clear a campaign's claim, with evidence and the exact wording allowed, or withdraw its clearance."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("claim", metavar="CLAIM", help="its id, such as K1")
        parser.add_argument("--evidence", help="what it is, who holds it, and its date")
        parser.add_argument("--wording", help="it goes into the public copy word for word")
        parser.add_argument(
            "--expires", type=_day, metavar="YYYY-MM-DD", help="the last day on which it holds"
        )
        parser.add_argument("--withdraw", metavar="REASON", help="make the claim a GAP again")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        run, ref, reason = options["run"], options["claim"], options["withdraw"]
        evidence, wording, expires = options["evidence"], options["wording"], options["expires"]
        with actor.tenant():
            if reason is not None and (evidence, wording, expires) == (None, None, None):
                done = f"{withdraw_clearance(actor, run, ref, reason=reason).claim.ref} is a GAP again."
            elif reason is None and evidence is not None and wording is not None:
                row = clear_claim(actor, run, ref, evidence=evidence, wording=wording, expires_on=expires)
                done = f"{row.claim.ref} is cleared as “{row.wording}”"
            else:
                raise Refused("Give --evidence and --wording to clear a claim, or --withdraw alone.")
            standing = where_it_stands(actor, run)
        self.stdout.write(f"{done}\n{standing}")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date. Write it as YYYY-MM-DD.") from None
