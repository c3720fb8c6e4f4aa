from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.agencies import client_if_named
from accounts.management.base import AgencyCommand
from provenance.facts import fact_text, record_finding


class Command(AgencyCommand):
    help = "Record that an entry of a run's register proved right or wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("entry", metavar="ID", help="such as A4")
        outcomes = parser.add_mutually_exclusive_group(required=True)
        for outcome in ("confirmed", "refuted"):
            outcomes.add_argument(f"--{outcome}", dest="outcome", action="store_const", const=outcome)
        parser.add_argument("--value", help="the real value; refuting an entry needs it")
        parser.add_argument("--evidence", metavar="TEXT", required=True, help="how you know")
        parser.add_argument("--client", metavar="NAME", help="whose fact it is, if the run had no client")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            client = client_if_named(actor, options["client"])
            fact = record_finding(
                actor,
                options["run"],
                options["entry"],
                options["outcome"],
                options["value"],
                options["evidence"],
                client,
            )
        self.stdout.write(f"Recorded as fact {fact.pk}. {fact.statement.rstrip('.')}: {fact_text(fact)}.")
        self.stdout.write(f"Later runs for {fact.client} start from it.")
