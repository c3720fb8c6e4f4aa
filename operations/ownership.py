from accounts.actors import Actor
from accounts.errors import Forbidden
from accounts.models import Role


def require_owner(actor: Actor, to: str) -> None:
    actor.require("manage")
    if actor.role != Role.OWNER or actor.only_clients is not None:
        raise Forbidden(f"Only an owner may {to}.")
