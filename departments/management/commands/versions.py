from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from departments.agents import THIRTEEN
from departments.history import DRAFT_WARNING, Version, history_json, history_of

SET_AS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}  # as git's word diff does


class Command(AgencyCommand):
    help = "Print an agent's first draft in a campaign, and what each later version changed and why."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("agent", metavar="AGENT", help=", ".join(agent.key for agent in THIRTEEN))
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the versions as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            history = history_of(actor, options["run"], options["agent"])
        if options["as_json"]:
            self.print_json(history_json(history))
        else:
            told = (part for version in history.versions for part in _told(history.agent.name, version))
            self.stdout.write("\n\n".join([DRAFT_WARNING, *told]))


def _told(name: str, version: Version) -> Iterator[str]:
    yield f"## {name}, version {version.row.version}: {version.why}"
    for objection in version.cause.objections if version.cause else ():
        yield f"> “{objection.quote}”\n" * bool(objection.quote) + f"> {objection.reason}"
    if not version.before:
        yield version.row.text
    for changed, pieces in version.stretches:
        if changed:
            yield "".join(SET_AS[op].format(text) for op, text in pieces).strip()
        else:
            yield f"({len(pieces[0].text.split()):,} words unchanged)"
