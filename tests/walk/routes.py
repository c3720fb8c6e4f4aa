"""How a route is declared, and what each caller must get from it."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from tests.api.calling import ROOT

# What a route may need, besides a permission.
NOTHING = "nothing"
ACCOUNT = "an account"
MEMBERSHIP = "any place in an agency"
OPERATOR = "the operator"

NAME = re.compile(r"\{(\w+)\}")
SIGN_IN = "to sign in"  # stands for a status, since a form that succeeds is a 302 too


@dataclass(frozen=True)
class Route:
    """A request that succeeds. A `{name}` in its address or body is one of the scene's objects."""

    request: str  # the API's addresses are relative, and a page's begins with a slash
    status: int | str | None = None  # by default, 302 for a form, 204 for a DELETE and otherwise 200
    body: Any = None
    after: tuple["Route", ...] = ()  # what the owner does first
    but: dict[str, int | str] = field(default_factory=dict)  # for callers whom a further rule stops
    reads_first: bool = False  # what it needs depends on what is asked, so a bad body is refused as such
    needs: str = NOTHING  # a permission, or one of the constants above

    @property
    def method(self):
        return self.request.split()[0]

    @property
    def address(self):
        address = self.request.split()[1]
        return address if address.startswith("/") else ROOT + address

    @property
    def is_api(self):
        return self.address.startswith(ROOT)

    @property
    def names(self):
        return set(NAME.findall(self.request + json.dumps(self.body, default=repr)))

    @property
    def success(self):
        usual = {"DELETE": 204} if self.is_api else {"POST": 302}
        return self.status or usual.get(self.method, 200)

    def owed_to(self, caller, scene):
        """One answer, or either of two for a caller who may neither do this nor see what it names."""
        if caller.name in self.but:
            return {self.but[caller.name]}
        if caller.name == "stranger" and self.needs != NOTHING:
            return {401 if self.is_api else SIGN_IN}
        refusals = set() if self.is_open_to(caller) else {404 if self.needs == OPERATOR else 403}
        if any(scene.hides(name, caller) for name in self.names):
            refusals.add(404)
        return refusals or {self.success}

    def is_open_to(self, caller):
        held = {MEMBERSHIP, *caller.actor.permissions} if caller.actor else set()
        return self.needs in {NOTHING, ACCOUNT, *held, *[OPERATOR] * (caller.name == "operator")}


def by_need(table):
    return [replace(route, needs=needs) for needs, routes in table.items() for route in routes]


def gets(*addresses):
    return [Route(f"GET {address}") for address in addresses]


def form(address, body, status=None, **more):
    """A page, and what is posted back to it."""
    return [Route(f"GET {address}", **more), Route(f"POST {address}", status, body, **more)]
