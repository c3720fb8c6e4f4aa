"""`Api` checks the shape of every failure, so these tests say only which one it is."""

import json

import pytest

from accounts.api import clients
from tests.api.calling import ROOT
from tests.api.fuzzing import rolled_back
from tests.walk.api_routes import API_ROUTES
from tests.walk.scene import standing_scene

HOSTILE = [
    *map(
        json.dumps, [None, True, -1, 10**400, "", "\x00", "\ud800", "\x1b[2J", "\u202e", "9" * 99, "x" * 3000]
    ),
    *map(json.dumps, [[], [None], [[]], [{}], {}, {"": ""}, {"A1": None}, {"A1": [1]}, {"\ud800": 1}]),
    *("NaN", "-Infinity", "1e999999999", "1e-999999999", "0e999999999", "1e99999999999999999999", "9" * 5000),
    '{"A1": 1e999999999}',
    "[" * 500 + "]" * 500,
]


def test_no_value_in_any_field_breaks_the_server(database):
    with standing_scene().furnished() as scene:
        owner = scene.callers["owner"]
        for route in (route for route in API_ROUTES if route.body and isinstance(route.body, dict)):
            address, body = scene.fill([route.address.removeprefix(ROOT), route.body], owner)
            with scene.ready_for(route):
                for content in spoiled(body):
                    with rolled_back():
                        response = owner.api.send(route.method, address, content.encode())
                    assert response.status_code < 500, (route.request, content[:200])


def spoiled(body):
    yield from ("null", '"text"', "[null]", "[[]]", "[{}]", '{"": ""}')
    for field in body:
        yield from (json.dumps({**body, field: "@"}).replace('"@"', hostile) for hostile in HOSTILE)


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b'{"text": ', 400, "parse_error", "line 1 column 10"),
        (b'{"text": "\xff"}', 400, "parse_error", "not valid JSON"),
        (b'{"text": NaN}', 400, "parse_error", "NaN"),
        (b'{"text": "a\\u0000"}', 400, "parse_error", "NUL"),
        (b"[" * 100_000, 400, "parse_error", "nested too deeply"),
        (b"[]", 400, "invalid", "must be a JSON object"),
        (b'{"text": 5}', 400, "invalid", "text: This must be text"),
        (b" " * 3_000_000, 413, "too_large", "2,621,440 bytes"),
    ],
    ids=["cut-off", "not-utf-8", "nan", "nul", "deep", "list", "number", "huge"],
)
def test_a_bad_body_is_named_for_what_it_is(api, body, status, code, cause):
    error = api.post("briefs/", body, status)

    assert error["code"] == code
    assert cause in error["message"]


@pytest.mark.parametrize(
    ("content_type", "status"),
    [
        ("application/x-www-form-urlencoded", 415),
        ("text/plain", 415),
        ("multipart/form-data", 400),
        ("multipart/form-data; boundary=b; charset=rot13", 400),
    ],
)
def test_a_body_of_another_type_is_refused(api, content_type, status):
    form = b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\nBikes\r\n--b--\r\n'

    assert api.post("briefs/", form, status, content_type=content_type)["message"]


def test_a_wrong_address_or_method_has_the_same_shape(api):
    assert "schema/" in api.get("nothing/", 404)["message"]
    assert "slash" in api.post("briefs", {}, 404)["message"]
    assert api.get("runs/%00/", 404)["code"] == api.get("runs/7/", 404)["code"] == "not_found"
    assert api.delete("runs/", 405)["code"] == "method_not_allowed"


def test_a_fault_of_our_own_is_logged_and_not_shown(api, monkeypatch, caplog):
    monkeypatch.setattr(clients, "clients_for", lambda actor: {}["a secret"])

    assert "a secret" not in api.get("clients/", 500)["message"]
    assert "a secret" in caplog.text
