"""What `obelus seats` and `obelus rosters` have in common."""

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from accounts.management.tables import print_table


class KeepingCommand(AgencyCommand):
    """Adds, changes or deletes one thing if asked to, and then lists them all."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        doing = parser.add_mutually_exclusive_group()
        for verb in ("add", "change", "delete"):
            doing.add_argument(f"--{verb}", metavar="NAME", help=f"{verb} the one of this name")
        parser.add_argument("--rename", metavar="NAME", help="with --change: its new name")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")
        super().add_arguments(parser)

    def refuse_strays(self, options: dict[str, Any], *details: str) -> None:
        if options["rename"] is not None and options["change"] is None:
            raise Refused("--rename goes with --change.")
        for detail in details:
            if options[detail] is not None and options["add"] is None and options["change"] is None:
                raise Refused(f"--{detail} goes with --add or --change.")

    def show(
        self, options: dict[str, Any], as_json: Any, headers: Sequence[str], rows: Sequence[Sequence[str]]
    ) -> None:
        if options["as_json"]:
            self.print_json(as_json)
        elif rows:
            print_table(headers, rows)
        else:
            self.note("This agency has saved none. Use --add.")
