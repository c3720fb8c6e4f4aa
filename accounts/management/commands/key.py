from typing import Any

from accounts.actors import Actor
from accounts.keys import issue_key
from accounts.management.base import AgencyCommand


class Command(AgencyCommand):
    help = "Print a new API key."

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        with actor.tenant():
            self.stdout.write(issue_key(actor))
