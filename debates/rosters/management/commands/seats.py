from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from debates.rosters.actions import LONGEST_MANDATE, delete_seat, save_seat, seat_named, seats_for
from debates.rosters.api.shapes import Seat
from debates.rosters.management.keeping import KeepingCommand


class Command(KeepingCommand):
    help = "List or change the agency's own seats."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--mandate", metavar="TEXT", help=f"what it argues for, in at most {LONGEST_MANDATE:,} characters"
        )
        parser.add_argument("--model", metavar="VENDOR:NAME", help='its own model; "" for the builder\'s')

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        self.refuse_strays(options, "mandate", "model")
        details = {"mandate": options["mandate"], "model": options["model"]}
        with actor.tenant():
            if options["add"] is not None:
                save_seat(actor, name=options["add"], **details)
            elif options["change"] is not None:
                save_seat(actor, seat_named(actor, options["change"]).pk, name=options["rename"], **details)
            elif options["delete"] is not None:
                delete_seat(actor, seat_named(actor, options["delete"]).pk)
            seats = list(seats_for(actor))
        rows = [(seat.name, seat.model, " ".join(seat.mandate.split())) for seat in seats]
        self.show(options, Seat(seats, many=True).data, ["Name", "Model", "Mandate"], rows)
