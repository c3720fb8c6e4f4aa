import pytest

from runs import events


def test_following_next_gives_the_whole_log_once(api, edition, monkeypatch):
    monkeypatch.setattr(events, "PAGE_SIZE", 7)

    log = api.all_of(f"runs/{edition.run.id}/events/")

    assert [event["seq"] for event in log] == list(range(1, edition.run.last_seq + 1))
    assert (log[-1]["kind"], log[-1]["data"]["status"]) == ("status", "done")


def test_a_poll_gets_only_what_is_new_and_whether_more_will_come(api, agency):
    run = agency.start()
    seen = api.get(f"runs/{run.id}/events/")["results"][-1]["seq"]
    assert api.get(f"runs/{run.id}/events/?after={seen}") == {"results": [], "next": None, "status": "queued"}

    api.post(f"runs/{run.id}/stop/")

    page = api.get(f"runs/{run.id}/events/?after={seen}")
    assert ([event["seq"] for event in page["results"]], page["status"]) == ([seen + 1], "stopped")
    assert api.get(f"runs/{run.id}/events/?after={10**30}")["results"] == []


@pytest.mark.parametrize("after", ["-1", "soon", "1.5", "%00"])
def test_after_must_be_a_seq(api, agency, after):
    assert list(api.get(f"runs/{agency.start().id}/events/?after={after}", 400)["fields"]) == ["after"]
