import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from briefs.api.extraction import extraction_json
from briefs.extraction import confirm_fields, start_extraction
from briefs.fields import points_in
from briefs.management.starting import add_brief_arguments, add_given_brief, files_given
from briefs.versions import settle_points
from runs.management.attending import EXIT_STATUS, see_through
from runs.management.terminal import Terminal


class Command(AgencyCommand):
    help = "Pick out a brief's fields, each with its quote, and say what is missing or in conflict."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_brief_arguments(parser)
        parser.add_argument("--stored", metavar="ID", help="a brief that Obelus has, in place of a new one")
        parser.add_argument("--confirm", action="store_true", help="settle what was found in a new version")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the fields as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        if (brief_id := options["stored"]) and (options["brief"] or options["text"] is not None):
            raise Refused("Give the brief once. To change a stored brief, use `obelus revise`.")
        files = [] if brief_id else files_given(options)
        with actor.tenant():
            if brief_id:
                settle_points(actor, brief_id, points_in(options))
            else:
                brief_id = add_given_brief(actor, files, options).id
            run = start_extraction(actor, brief_id)
        see_through(actor, run, Terminal("Reading the brief"))
        with actor.tenant():
            if options["confirm"] and extraction_json(actor, brief_id)["fields"]:
                confirm_fields(actor, brief_id, {})
            found = extraction_json(actor, brief_id)
        if options["as_json"]:
            self.print_json(found)
        else:
            self.stdout.write("\n".join(_lines(found)))
        ended = found["run"]
        self.note(f"Brief {brief_id}, version {found['version']}")
        if status := EXIT_STATUS.get(ended["status"], 1):
            reason = ended["error"] or ended["question"] or "It was stopped."
            self.stderr.write(f"{reason} To carry on: obelus extract --stored {brief_id}")
            sys.exit(status)


def _lines(found: dict[str, Any]) -> Iterator[str]:
    if found["run"]["simulated"]:
        yield "Simulated: simple rules picked these out, not a model.\n"
    for field in found["fields"]:
        states = {
            "missing": "MISSING",
            "conflict": "IN CONFLICT",
            "settled": f"{field['proposed']} (settled)",
        }
        yield f"{field['name'].capitalize()}: {states.get(field['state'], field['proposed'])}"
        yield from (f'  "{value["quote"]}" (confidence {value["confidence"]})' for value in field["values"])
