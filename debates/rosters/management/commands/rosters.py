from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from debates.formats import debates
from debates.management.options import add_seating_options, models_by_seat
from debates.rosters.actions import delete_roster, roster_named, rosters_for, save_roster, seats_for
from debates.rosters.api.shapes import Roster
from debates.rosters.listing import Listed, listed
from debates.rosters.management.keeping import KeepingCommand
from runs.formats import USUAL_FORMAT


class Command(KeepingCommand):
    help = "List or change the agency's saved rosters. With --change, --model replaces all a roster's models."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--mode", help=f"with --add: one of {', '.join(debates())} (default: {USUAL_FORMAT})"
        )
        add_seating_options(parser)
        parser.add_argument(
            "--default", action=BooleanOptionalAction, help="whether runs of its format take it unasked"
        )

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        self.refuse_strays(options, "seats", "model", "default")
        if options["mode"] is not None and options["add"] is None:
            raise Refused("--mode goes with --add: a roster keeps its format.")
        # So that --model "" leaves a roster with none.
        models = options["model"] and models_by_seat(list(filter(None, options["model"])))
        details = {"seats": options["seats"], "models": models, "is_default": options["default"]}
        with actor.tenant():
            if options["add"] is not None:
                save_roster(
                    actor, name=options["add"], format_name=options["mode"] or USUAL_FORMAT, **details
                )
            elif options["change"] is not None:
                roster = roster_named(actor, options["change"])
                save_roster(actor, roster.pk, name=options["rename"], **details)
            elif options["delete"] is not None:
                delete_roster(actor, roster_named(actor, options["delete"]).pk)
            rosters, own_seats = list(rosters_for(actor)), list(seats_for(actor))
        rows = [_row(listed(roster, own_seats)) for roster in rosters]
        self.show(options, Roster(rosters, many=True).data, ["Name", "Format", "Seats", "Models"], rows)


def _row(shown: Listed) -> list[str]:
    return [
        shown.roster.name,
        shown.roster.format + " (default)" * shown.roster.is_default,
        ", ".join(shown.seats),
        ", ".join(f"{seat}={model}" for seat, model in shown.models.items()),
    ]
