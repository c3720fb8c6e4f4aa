from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.actors import Actor
from accounts.agencies import client_named, existing_client
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from accounts.management.files import open_argument
from accounts.management.tables import print_table
from provenance.api.shapes import Fact
from provenance.facts import add_rate, facts_for, retire_fact
from provenance.rate_cards import LARGEST_CARD_BYTES, Rate, add_rate_card, read_rate_card


class Command(AgencyCommand):
    help = "List or change what is known about a client, which its later runs start from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "client", metavar="CLIENT", help="a name; adding a fact adds the client if it is new"
        )
        adding = parser.add_mutually_exclusive_group()
        adding.add_argument(
            "--add", nargs=2, metavar=("STATEMENT", "VALUE"), help='like "Meta CPM" "EUR 7.50"'
        )
        adding.add_argument(
            "--import",
            dest="card",
            metavar="FILE",
            help="a rate card as CSV, with the columns statement and value, and perhaps unit and source",
        )
        parser.add_argument("--source", metavar="TEXT", default="", help="where what you add comes from")
        parser.add_argument("--retire", metavar="ID", type=int, help="later runs no longer start from it")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        is_adding, source = bool(options["add"]) or options["card"] is not None, options["source"]
        if options["add"] and not source:
            raise Refused('Say where it comes from, with --source "…".')
        if source and not is_adding:
            raise Refused("--source goes with --add or --import.")
        card = None if options["card"] is None else _card(options["card"], source)
        with actor.tenant():
            client = (client_named if is_adding else existing_client)(actor, options["client"])
            if options["retire"] is not None:
                retire_fact(actor, options["retire"], client)
            if options["add"]:
                statement, value = options["add"]
                add_rate(actor, client, statement, value, source)
            if card is not None:
                add_rate_card(actor, client, card)
            facts = Fact(facts_for(actor, client).select_related("assumption"), many=True).data
        if options["as_json"]:
            self.print_json(facts)
        elif facts:
            print_table(["Id", "Statement", "Value", "Kind", "Source", "Recorded"], map(_row, facts))
        else:
            self.note(f"Nothing is known about {client} yet. Use --add or --import.")


def _card(argument: str, source: str) -> dict[str, Rate]:
    content, name = open_argument(argument, LARGEST_CARD_BYTES)
    return read_rate_card(content, Path(name).name, source)


def _row(fact: Any) -> list[str]:
    day = fact["recorded_at"].partition("T")[0]
    return [str(fact["id"]), fact["statement"], fact["text"], fact["kind"], fact["source"], day]
