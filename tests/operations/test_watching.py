"""Probes, metrics, logs and housekeeping."""

import json
import logging
import sys
from datetime import timedelta
from uuid import uuid4

import pytest
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.models import RateCount, SignInLink
from config.logs import formatter
from config.schema import known_migrations
from operations.housekeeping import prune
from tests.web.visiting import visitor
from webhooks.models import Delivery, Webhook

TOKEN = "t" * 32
SECRET = "sk-" + "secret"  # in two parts, since a traceback shows the source


def statuses():
    return [visitor().get(probe).status_code for probe in ("/livez", "/healthz", "/readyz")]


def test_the_probes_tell_a_lost_database_from_one_that_is_behind(database, monkeypatch):
    def down(*_):
        raise OperationalError

    assert statuses() == [200, 200, 200]
    by_other_name = [visitor().get(path, headers={"host": "app:8000"}) for path in ("/readyz", "/sign-in/")]
    assert [response.status_code for response in by_other_name] == [200, 400]
    with connection.execute_wrapper(down):
        assert statuses() == [200, 503, 503]
    monkeypatch.setattr(
        "operations.views.probes.known_migrations", lambda: known_migrations() | {"runs.9999"}
    )
    assert statuses() == [200, 200, 503]


def scrape():
    text = visitor().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return text, {(sample.name, *sample.labels.values()): sample.value for sample in samples}


def test_metrics_need_their_token_and_count_every_agency_without_naming_one(agency, settings):
    assert visitor().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.OBELUS_METRICS_TOKEN = TOKEN
    assert visitor().get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401
    _, before = scrape()
    run = agency.run().run
    visitor(agency.owner).get(f"/runs/{run.id}/")
    text, after = scrape()

    def growth(name):
        return sum(value - before.get(key, 0) for key, value in after.items() if key[0] == name)

    done = ("obelus_runs", "strategy", "done")
    assert after[done] == before.get(done, 0) + 1
    with agency.owner.tenant():
        calls = list(run.calls.all())
    assert growth("obelus_calls_total") == len(calls)
    assert growth("obelus_cost_usd_total") == pytest.approx(float(sum(call.cost_usd for call in calls)))
    assert after["obelus_http_request_seconds_count", "/runs/<uuid:run_id>/", "2xx"] >= 1
    assert not [word for word in (agency.name, str(agency.id), str(run.id), "Porto") if word in text]


@pytest.mark.parametrize("style", ["json", "plain"])
@pytest.mark.parametrize(
    ("name", "message", "arguments"),
    [
        ("runs.outcomes", "It failed", ()),
        ("daphne.server", "Exception inside application: %s", (SECRET,)),
        ("asyncio", f"Task exception was never retrieved\nfuture: {SECRET}", ()),
        ("xhtml2pdf.context", f"Cannot draw {SECRET}", ()),
    ],
)
def test_a_log_says_where_an_error_arose_and_not_what_it_quotes(style, name, message, arguments):
    try:
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise ValueError(SECRET) from error
    except ValueError:
        record = logging.LogRecord(name, logging.ERROR, "x.py", 1, message, arguments, sys.exc_info())
    line = formatter(style).format(record)
    assert SECRET not in line
    assert all(word in line for word in ("ValueError", "KeyError", "test_watching.py"))


def test_a_failed_request_is_logged_by_its_route_and_not_its_token(database, monkeypatch, caplog):
    monkeypatch.setattr("accounts.views.sessions.redeem", lambda token: {}[token])
    assert visitor(raise_request_exception=False).get(f"/sign-in/{SECRET}/").status_code == 500
    line = formatter("json").format(caplog.records[-1])
    assert SECRET not in line
    assert json.loads(line)["route"].startswith("/sign-in/<")


def test_housekeeping_removes_what_has_expired_and_nothing_else(agency, monkeypatch):
    monkeypatch.setattr("operations.housekeeping.agency_ids", lambda: [agency.id])
    old, new = uuid4().hex, uuid4().hex
    with agency.owner.tenant():
        webhook = Webhook.objects.create(url="https://example.com/", events=[], sealed_secret=b"")
        for key, days in ((old, -31), (new, 1)):
            then = timezone.now() + timedelta(days=days)
            Session.objects.create(session_key=key, session_data=Session.objects.encode({}), expire_date=then)
            UserSession.objects.create(session_key=key, user_id=agency.owner.user_id, ip="127.0.0.1")
            SignInLink.objects.create(digest=key, user_id=agency.owner.user_id, expires_at=then)
            RateCount.objects.create(caller=key, since=then, count=1)
            for status in Delivery.Status:
                Delivery.objects.create(webhook=webhook, event=key, status=status, created_at=then)
    prune()
    assert [row.session_key for row in UserSession.objects.filter(user=agency.owner.user_id)] == [new]
    for model in (Session, SignInLink, RateCount):
        assert [row.pk for row in model.objects.filter(pk__in=[old, new])] == [new]
    with agency.owner.tenant():
        assert [row.status for row in Delivery.objects.filter(event=old)] == ["pending"]
        assert Delivery.objects.filter(event=new).count() == 3
