"""One Obelus in production mode, called as its proxy would call it."""

import json
import re
from http.cookies import SimpleCookie
from pathlib import Path

import httpx2
import psycopg
import pytest

from config.postgres import layout
from tests.cast import BRIEF, QUICK
from tests.config.processes import run_python, wait_for
from tests.security.test_settings import PRODUCTION

MARK = "zq7marker"  # in all that is typed, and in no source file of Obelus's
VISITOR = "203.0.113.7"  # only ever a header's text
FOUND = """
from accounts.joining.operating import add_agency, issue_link, person_with
from accounts.keys import issue_key
owner, _ = add_agency("Harbour", "ana@example.com")
with owner.tenant():
    print(issue_key(owner), issue_link(person_with("ana@example.com")))
"""


@pytest.fixture
def up(stack, simulator):
    return stack(PRODUCTION)


def test_it_is_served_safely_and_its_failures_log_no_secret(up, simulator, monkeypatch):
    key, link = run_python(FOUND, up.env).split()
    proxied = {"Host": "obelus.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": VISITOR}
    monkeypatch.setenv("OBELUS_HOME", up.env["OBELUS_HOME"])
    address = {"host": str(layout.socket_folder()), "port": layout.PORT, "dbname": layout.DATABASE}
    with (
        httpx2.Client(base_url=up.url, headers=proxied, trust_env=False, timeout=60) as web,
        psycopg.connect(**address, user=layout.ADMIN_ROLE, autocommit=True) as database,
    ):
        assert "sign-in/" not in up.output
        check_plain_http(web, key)
        check_headers(web)
        cookies = sign_in_badly_then_well(web, link)
        web.headers["Authorization"] = f"Bearer {key}"
        fail_in_every_way(web, database, simulator, up)
        outside_tenants = ("django_q_task", "django_q_ormq", "django_q_schedule", "django_cache")
        stored = [database.execute(f"SELECT * FROM {table}").fetchall() for table in outside_tenants]
    up.stop()

    kept = up.output + Path(layout.log_file()).read_text() + str(stored)
    secrets = [MARK, "Porto", key, link.split("/")[2], PRODUCTION["OBELUS_SECRET_KEY"], *cookies]
    assert [secret for secret in secrets if secret in kept] == []
    lines = [json.loads(line) for line in up.output.splitlines() if line.startswith("{")]
    events = {(line["message"], line.get("by") or line.get("status"), line.get("ip")) for line in lines}
    owed = [
        ("password.wrong", None),
        ("signed_in", "link"),
        ("request.refused", "401"),
        ("request.refused", "403"),
    ]
    assert {(*event, VISITOR) for event in owed} <= events


def check_plain_http(web, key):
    plain = {"X-Forwarded-Proto": "http", "Authorization": f"Bearer {key}"}
    assert web.get("/sign-in/", headers=plain).headers["Location"] == "https://obelus.example/sign-in/"
    assert "over https" in web.get("/api/v1/clients/", headers=plain).json()["error"]["message"]
    assert web.get("/readyz", headers=plain).status_code == 200


def check_headers(web):
    static = web.get("/static/css/base.css")
    others = [web.get(f"/{MARK}/"), web.get("/", headers={"Host": MARK}), web.request("TRACE", "/api/")]
    assert [answer.status_code for answer in (static, *others)] == [200, 404, 400, 405]
    for answer in (static, *others):
        assert answer.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert "object-src 'none'" in answer.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in answer.headers
        assert ("no-store" in answer.headers["Cache-Control"]) == (answer is not static)


def sign_in_badly_then_well(web, link):
    page = web.get("/sign-in/")
    form = {"login": f"{MARK}@example.com", "password": MARK}
    assert web.post("/sign-in/", data=form).status_code == 403
    form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]
    own = {"Origin": PRODUCTION["OBELUS_URL"], "Cookie": page.headers["Set-Cookie"].partition(";")[0]}
    assert "do not match" in web.post("/sign-in/", data=form, headers=own).text

    cookies = SimpleCookie()
    for header in web.get(link).headers.get_list("Set-Cookie"):
        cookies.load(header)
    terms = {name: (each["secure"], each["httponly"], each["samesite"]) for name, each in cookies.items()}
    assert terms == dict.fromkeys(("__Host-csrftoken", "__Host-sessionid"), (True, True, "Lax"))
    assert int(cookies["__Host-sessionid"]["max-age"]) == pytest.approx(8 * 3600, abs=60)
    return [each.value for each in cookies.values()]


def fail_in_every_way(web, database, simulator, up):
    """PostgreSQL's error for a broken rule quotes the whole row."""

    def post(path, **body):
        return web.post(f"/api/v1/{path}/", json=body)

    def failed_run():
        run = post("runs", brief=brief, rounds=QUICK["rounds"]).json()["id"]
        return wait_for(lambda: f'is failed.", "run_id": "{run}' in up.output)

    assert web.get(f"/api/v1/runs/?q={MARK}", headers={"Authorization": f"Bearer {MARK}"}).status_code == 401
    assert web.put("/api/v1/vendor-keys/anthropic/", json={"key": f"sk-ant-{MARK}-{MARK}"}).is_success
    brief = post("briefs", text=f"{MARK}. {BRIEF}").json()["id"]
    simulator.fail("*", "bad_key")
    failed_run()
    assert MARK in str(simulator.requests)

    simulator.reset()
    simulator.rewrite("*", lambda reply: reply.replace("Porto", MARK))
    for table in ("runs_step", "briefs_briefversion"):
        database.execute(f"ALTER TABLE {table} ADD CHECK (false) NOT VALID")
    failed_run()
    assert up.output.count("IntegrityError") > 0
    assert post("briefs", text=f"{MARK}, again. {BRIEF}").status_code == 500
