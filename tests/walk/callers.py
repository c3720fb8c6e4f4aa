"""Those who walk, each with a signed-in browser and an API key."""

import json
from copy import deepcopy
from dataclasses import replace
from uuid import uuid4

from accounts.joining.operating import make_operator
from accounts.keys import issue_key
from accounts.models import User
from accounts.tenancy import tenant
from tests.api.calling import Api
from tests.joining.people import browser, code_from, turn_on_two_factor
from tests.walk.routes import SIGN_IN


class Caller:
    def __init__(self, name, actor=None):
        self.name, self.actor = name, actor
        self.browser, self.api = browser(actor), Api(key=actor and key_for(actor))
        self.browser.raise_request_exception = False  # a 500 is listed with the other faults

    @classmethod
    def operator(cls):
        caller, email = cls("operator"), f"{uuid4().hex}@example.com"
        make_operator(email)
        caller.browser.force_login(User.objects.get(email=email))
        secret, _ = turn_on_two_factor(caller.browser)
        caller.browser.post("/accounts/2fa/confirm/", {"code": code_from(secret)})
        return caller

    def send(self, route, address, body):
        if route.is_api:
            content = b"" if body is None else json.dumps(body).encode()
            return self.api.client.generic(route.method, address, content, "application/json")
        cookies = deepcopy(self.browser.cookies)
        try:
            return getattr(self.browser, route.method.lower())(address, body)
        finally:
            self.browser.cookies = cookies  # as the session is rolled back


def key_for(actor):
    """As `key_of`, but with the actor's scopes."""
    with tenant(actor.organisation_id):
        return issue_key(replace(actor, role="owner", scopes=None), scopes=actor.scopes)


def answer_in(response):
    leads_to = response.get("Location", "").partition("?")[0]
    return SIGN_IN if leads_to == "/sign-in/" else response.status_code
