from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from exports.changes_json import changes_json
from exports.reruns import comparison_of


class Command(AgencyCommand):
    help = "Show what changed in a run since the one on an earlier version of its brief."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("--against", metavar="RUN", help="another run of that brief and format")
        parser.add_argument("--json", action="store_true", dest="as_json", help="with every changed passage")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            found = changes_json(comparison_of(actor, options["run"], options["against"]))
        if options["as_json"]:
            self.print_json(found)
        else:
            self.stdout.write("\n".join(_lines(found)))


def _lines(found: dict[str, Any]) -> Iterator[str]:
    for side in ("before", "after"):
        run = found[side]
        simulated = ", simulated" * run["simulated"]
        yield f"{side.capitalize()}: run {run['run']}, version {run['version']}{simulated}"
    for part in found["parts"]:
        yield f"\n{part['title']}{': no change' * (not part['changes'])}"
        for change in part["changes"]:
            yield f"  {change['kind'].capitalize()}: {change['label']}".removesuffix(": ")
            for sign, side in (("-", "before"), ("+", "after")):
                yield from (f"    {sign} {line}" for line in (change[side] or "").splitlines())
    if found["sections"]:
        yield f"\nSections that changed: {'; '.join(part['title'] for part in found['sections'])}"
