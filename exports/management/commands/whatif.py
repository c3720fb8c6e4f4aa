from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from exports.editions import edition_of
from exports.markdown import to_markdown
from exports.run_json import to_json
from exports.scenarios import try_values

EXAMPLE = 'like A4=19 or budget="EUR 280k"'


class Command(AgencyCommand):
    help = "Recompute a run's document at other values, with no model call."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("changes", metavar="ID=VALUE", nargs="*", default=[], help=f"changes, {EXAMPLE}")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the run as JSON")
        parser.add_argument("--save", metavar="NAME", help="keep it as a scenario")
        parser.add_argument("--scenario", metavar="NAME", help="start from this saved scenario")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        values = _values(options["changes"])
        if not values and options["scenario"] is None:
            raise Refused(f"Say what to change, {EXAMPLE}.")
        with actor.tenant():
            edition = edition_of(actor, options["run"])
            changed = try_values(
                actor, edition, values, start_from=options["scenario"], save_as=options["save"]
            )
            printed = to_json(changed) if options["as_json"] else to_markdown(changed)
        self.stdout.write(printed)
        if options["save"]:
            self.note(f"Saved as {changed.scenario!r}.")


def _values(changes: list[str]) -> dict[str, str]:
    values = {}
    for change in changes:
        name, _, value = change.partition("=")
        if not (name and value):
            raise Refused(f"{change!r} is not a change. Write it {EXAMPLE}.")
        if name in values:
            raise Refused(f"{name} is given twice.")
        values[name] = value
    return values
