"""Schemathesis against the app in this process, over whatever routes the schema lists.

Every call is rolled back, so none starts a run, sends a webhook or spoils the next call's objects.
"""

import re
from contextlib import contextmanager

import hypothesis
import schemathesis
from django.db import connection, transaction
from django.test.client import ClientHandler
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.api.calling import ROOT

# Not `positive_data_acceptance`: a request that fits the schema may still be one that cannot be done.
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
JSON_CHECKS = [*CHECKS, checks.negative_data_rejection]
PARAMETER = re.compile(r"\{(\w+)\}")
# What no list offers. Any other parameter takes the ids from the list that it stands under.
KNOWN = {
    "agent": ["copy"],
    "claim": ["K1"],
    "entry": ["A1"],
    "file_type": ["md", "json"],
    "kind": ["font"],
    "name": ["Lean"],
    "number": [1],
    "point": ["R1"],
    "vendor": ["openai"],
}
MOST_IDS = 5  # from one list, since each costs a strategy
SENSIBLE = {
    **dict.fromkeys(
        ["evidence", "reason", "source", "statement", "text", "wording"], "Bikes for hire in Porto"
    ),
    "budget": "EUR 280k",
    "department": "comms",
    "email": "ana@example.com",
    "format": "strategy",
    "key": "sk-0123456789abcdefgh",
    "values": {"A1": 7},
}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def app_on_this_connection():
    """Django's own WSGI app would close the connection around each request, and end the transaction."""
    handler = ClientHandler()

    def app(environ, start_response):
        response = handler(environ)
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return list(response)

    return app


class Fuzzer:
    def __init__(self, actor, api, examples, seed):
        self.actor, self.api, self.examples, self.seed = actor, api, examples, seed
        self.schema = schemathesis.openapi.from_wsgi(f"{ROOT}schema/", app_on_this_connection())
        self.schema.config.generation.update(with_security_parameters=False)  # every call has the key
        self.listed, self.faults, self.statuses = {}, {}, {}

    def try_every_operation(self):
        for operation in self.schema.get_all_operations():
            self.try_operation(operation.ok())

    def try_operation(self, operation):
        # Without real objects, nearly every call would end at a 404. With {}, Schemathesis makes ids up.
        cases = strategies.one_of(
            operation.as_strategy(generation_mode=mode, **({"path_parameters": real} if real else {}))
            for real in [*self.real_parameters(operation.path), {}]
            for mode in GenerationMode
        )

        @hypothesis.seed(self.seed)
        @hypothesis.settings(
            max_examples=self.examples,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(cases, strategies.booleans())
        def call(case, as_generated):
            if not as_generated and case.meta.generation.mode.is_positive and isinstance(case.body, dict):
                case.body = self.made_sensible(case.body)
            self.check(case)

        call()

    def made_sensible(self, body):
        """Random text is no id or address, so by itself it would never get past an action's first check."""
        sensible = {"brief": self.ids_at(f"{ROOT}briefs/")[0], **SENSIBLE}
        return {name: sensible.get(name, value) for name, value in body.items() if name != "file"}

    def check(self, case):
        with rolled_back():
            response = case.call(headers={"Authorization": f"Bearer {self.api.key}"})
            with self.actor.tenant():
                connection.check_constraints()  # those that a commit would check
        self.statuses.setdefault(case.operation.label, set()).add(response.status_code)
        # A form has no types: `false` for a text arrives as the text "false", which is valid.
        is_form = case.media_type == "multipart/form-data"
        try:
            case.validate_response(response, checks=CHECKS if is_form else JSON_CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                sent = f"{case.path_parameters} {case.query!r:.300} {case.body!r:.300} → {response.text:.300}"
                self.faults.setdefault(
                    f"{case.operation.label}: {failure.title}", f"{failure.message:.300}\n{sent}"
                )

    def real_parameters(self, template, chosen=None):
        """Each way of filling the address in with objects that exist."""
        chosen = chosen or {}
        if not (match := PARAMETER.search(template)):
            return [chosen]
        before, after = template[: match.start()], template[match.end() :]
        return [
            filled
            for value in KNOWN.get(match[1]) or self.ids_at(before)
            for filled in self.real_parameters(f"{before}{value}{after}", chosen | {match[1]: value})
        ]

    def ids_at(self, address):
        if address not in self.listed:
            rows = self.api.client.get(address).json().get("results", [])
            self.listed[address] = [
                row.get("id") or row["key"] for row in rows if row.keys() & {"id", "key"}
            ][:MOST_IDS]
        return self.listed[address]
