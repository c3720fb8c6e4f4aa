from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.db.models import F

from accounts.api import authentication
from accounts.models import RateCount
from tests.api.calling import Api


def test_parallel_calls_get_exactly_a_keys_allowance_until_the_minute_is_over(agency, api, settings):
    settings.OBELUS_API_CALLS_PER_MINUTE = 5

    def call_on_its_own_connection(_):
        try:
            return Api(key=api.key).client.get("/api/v1/clients/").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(call_on_its_own_connection, range(8))) == [200] * 5 + [429] * 3
    refused = api.send("GET", "clients/")
    assert refused.json()["error"]["code"] == "rate_limited"
    assert 0 < int(refused["Retry-After"]) <= 60
    Api(agency.planner).get("clients/")

    RateCount.objects.update(since=F("since") - timedelta(minutes=1))
    api.get("clients/")


def test_failed_authentications_are_limited_and_never_bar_a_valid_key(api, monkeypatch):
    monkeypatch.setattr(authentication, "FAILURES_PER_MINUTE", 2)
    RateCount.objects.all().delete()
    mistaken = Api(key=api.key[:-1])

    assert [mistaken.send("GET", "clients/").status_code for _ in range(3)] == [401, 401, 429]
    assert mistaken.send("GET", "clients/")["Retry-After"]
    api.get("clients/")
