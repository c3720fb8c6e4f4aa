"""Calling the API as a script would. Every reply is held to the published schema on the way back."""

import json
import re
from dataclasses import replace
from functools import cache

import jsonschema
from django.test import Client

from accounts.api.json_schema import without_nullable
from accounts.keys import issue_key
from accounts.tenancy import tenant

ROOT = "/api/v1/"


def key_of(actor):
    """Only a manager may issue a key, but it acts with whatever role its member has when it is used."""
    with tenant(actor.organisation_id):
        return issue_key(replace(actor, role="owner"))


class Api:
    def __init__(self, actor=None, *, key=None):
        self.key = key_of(actor) if actor else key
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True, SERVER_NAME="localhost")

    def send(self, method, path, body=None, *, content_type="application/json", headers=None):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        url = path if path.startswith("http") else ROOT + path
        return checked(self.client.generic(method, url, content, content_type, headers=headers))

    def get(self, path, status=200, **options):
        return expect(self.send("GET", path, **options), status)

    def post(self, path, body=None, status=200, **options):
        return expect(self.send("POST", path, body, **options), status)

    def delete(self, path, status=204):
        return expect(self.send("DELETE", path), status)

    def upload(self, path, form, status=201):
        return expect(checked(self.client.post(ROOT + path, form)), status)

    def all_of(self, path):
        rows = []
        while path:
            page = self.get(path)
            rows, path = rows + page["results"], page["next"]
        return rows


def expect(response, status):
    """The reply's JSON, or for a failure its `error`."""
    assert response.status_code == status, response.content[:1000]
    if not response.content:
        return None
    return response.json()["error"] if status >= 400 else response.json()


def checked(response):
    if response.status_code >= 400:
        shape = {"$ref": "#/components/schemas/Failure"}
    else:
        replies = operation_at(response.request["REQUEST_METHOD"], response.request["PATH_INFO"])["responses"]
        shape = (
            replies[str(response.status_code)].get("content", {}).get("application/json", {}).get("schema")
        )
    is_other_file = "Content-Disposition" in response and response["Content-Type"] != "application/json"
    if shape and not is_other_file:
        jsonschema.validate(response.json(), {**shape, "components": schema()["components"]})
    return response


def operation_at(method, path):
    return next(
        operations[method.lower()]
        for template, operations in sorted(schema()["paths"].items())  # runs/load/ before runs/{run_id}/
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template.replace("{name}", ".+")), path)
    )


@cache
def schema():
    """As JSON Schema, which has no `nullable`."""
    return json.loads(
        Client(SERVER_NAME="localhost").get(f"{ROOT}schema/").content, object_hook=without_nullable
    )
