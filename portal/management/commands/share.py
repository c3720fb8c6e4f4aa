from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from config.command import site_address
from portal import links


class Command(AgencyCommand):
    help = "Print a read-only link to a run's published document, or list or revoke its links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", metavar="RUN")
        parser.add_argument("--for", dest="name", default="", metavar="NAME", help="who the link is for")
        parser.add_argument("--days", type=int, default=links.USUAL_DAYS, help="default: %(default)s")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="list the run's links instead")
        instead.add_argument("--revoke", type=UUID, metavar="ID", help="revoke this link instead")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        run = options["run"]
        with actor.tenant():
            if options["revoke"]:
                links.revoke(actor, run, options["revoke"])
                lines = ["The link no longer opens."]
            elif options["list"]:
                lines = [
                    f"{link.id}  {link.state:11}  until {link.expires_at:%Y-%m-%d}  "
                    f"visits: {link.opens}  {link.name}"
                    for link in links.links_on(actor, run)
                ]
            else:
                lines = [links.share(actor, run, site_address(), options["name"], options["days"])[1]]
        for line in lines:
            self.stdout.write(line.rstrip())
