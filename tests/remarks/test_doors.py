"""The same actions from the command line, the API and the run's page."""

import os
import pty
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from config import ROOT
from tests.api.calling import Api, schema
from tests.cast import BRIEF, QUICK_OPTIONS, drive, wait_until
from tests.remarks.speaking import FACT, PAUSING, SOURCE, as_json
from tests.web.visiting import address, visitor, words


def test_without_a_terminal_a_pause_exits_and_says_both_ways_on(agency, obelus):
    paused = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--pause", "--json", status=3)
    run = paused.json["id"]
    assert f"obelus answer {run}" in paused.err
    assert f"without a word: obelus resume {run}" in paused.err

    assert "needs its source" in obelus("say", run, FACT, "--fact", status=2).err
    assert "when the run goes on" in obelus("say", run, FACT, "--fact", "--source", SOURCE).out
    heard = obelus("answer", run, "What about [bold]rain?", status=3).err
    for shown in ("Put to the panel", "EUR 11.40¶F1", "Source: Pilot report", "What about [bold]rain?"):
        assert shown in heard
    assert obelus("resume", run, "--json").json["status"] == "done"


def test_at_a_terminal_a_waiting_run_asks_there_and_then(agency):
    keyboard, terminal = pty.openpty()
    brief = "Launching rental e-bikes in Porto, we want 12,000 subscribers by autumn."
    command = [sys.executable, ROOT / "manage.py", "debate", "--text", brief, *QUICK_OPTIONS, "--pause"]
    process = subprocess.Popen(
        [*command, "--agency", str(agency.id)], stdin=terminal, stderr=terminal, stdout=subprocess.DEVNULL
    )
    os.close(terminal)
    screen = bytearray()

    def watch():
        with suppress(OSError):  # how Linux says that the other end has closed
            while printed := os.read(keyboard, 65_536):
                screen.extend(printed)

    def after(shown, keys):
        wait_until(lambda: shown in screen and screen.endswith(b"> "), 60)
        screen.clear()
        os.write(keyboard, keys)

    with ThreadPoolExecutor() as pool:
        watching = pool.submit(watch)
        try:
            after(b"What is the total budget", b"plenty\n")
            after(b"names no amount", b"EUR 350k\n")
            after(b"Next: Round 2", b"\n")
            after(b"Next: Audit", b"\x04")
            assert process.wait(60) == 3
        finally:
            process.kill()
        watching.result()
    os.close(keyboard)
    assert b"obelus resume" in screen


def test_the_api_from_a_pause_to_an_answered_follow_up(agency):
    api, run = Api(agency.planner), agency.run(options=PAUSING).run
    path = f"runs/{run.id}/"
    assert "needs its source" in api.post(f"{path}remarks/", {"kind": "fact", "text": FACT}, 400)["message"]
    assert "kind" in api.post(f"{path}remarks/", {"kind": "follow_up", "text": FACT}, 400)["fields"]
    fact = api.post(f"{path}remarks/", {"kind": "fact", "text": FACT, "source": SOURCE}, 201)
    assert (fact["kind"], fact["source"], fact["heard"]) == ("fact", SOURCE, False)
    for way_on, body in (("answer/", {"text": ""}), ("resume/", None)):
        assert api.post(path + way_on, body)["status"] == "queued"
        drive(run)

    asked = api.post(f"{path}follow-ups/", {"text": "Why?", "seat": "skeptic"}, 201)
    assert (asked["answer"], api.get(path)["status"]) == (None, "queued")
    drive(run)

    done = api.get(path)
    assert [(r["id"], bool(r["answer"])) for r in done["remarks"]] == [
        (fact["id"], False),
        (asked["id"], True),
    ]
    kinds = [event["data"]["kind"] for event in api.all_of(f"{path}events/") if event["kind"] == "remark"]
    assert kinds == ["fact", "follow_up"]
    note = next(note for turn in done["turns"] for note in turn["notes"])
    rows = {"Run": done, "Remark": fact, "Note": note}
    for shape, row in (rows | {"Turn": done["turns"][0], "Call": done["calls"][0]}).items():
        described = schema()["components"]["schemas"][shape]  # what only other formats have is optional
        assert set(described["required"]) <= row.keys() <= described["properties"].keys()


def test_the_page_from_a_pause_to_an_answered_follow_up(agency):
    planner, run = visitor(agency.planner), agency.run(options=PAUSING).run
    assert "The panel is waiting for you Next: Round 2" in words(planner.get(address(run)))
    refused = planner.post(address(run, "remarks/"), {"kind": "fact", "text": FACT})
    assert "A fact needs its source" in words(refused, 400)
    assert f">{FACT}</textarea>" in refused.text
    put = planner.post(
        address(run, "remarks/"), {"kind": "fact", "text": FACT, "source": SOURCE}, follow=True
    )
    assert "Waiting to be heard When the run goes on" in words(put)
    for answer in ("What about rain?", ""):
        assert "Queued" in words(planner.post(address(run), {"answer": answer}, follow=True))
        drive(run)
    assert "Waiting to be heard" not in words(planner.get(address(run)))

    late = planner.post(address(run, "remarks/"), {"kind": "question", "text": "Too late?"})
    assert "Ask a follow-up instead" in words(late, 400)
    assert ">Too late?</textarea>" in late.text
    asked = planner.post(address(run, "follow-ups/"), {"text": "Why?", "seat": "skeptic"}, follow=True)
    assert "Follow-up Why? Waiting for the answer" in words(asked)
    drive(run)
    answer = as_json(agency, run)["remarks"][-1]["answer"]
    assert f"Follow-up Why? Skeptic {answer}" in words(planner.get(address(run)))


@pytest.mark.parametrize("route", ["remarks/", "follow-ups/"])
@pytest.mark.parametrize("body", [{"text": "Why?"}, {"kind": "nonsense"}])
def test_only_the_agencys_own_staff_may_speak(agency, rival, route, body):
    run = agency.start()
    for actor, status in ((agency.viewer, 403), (agency.client_user, 403), (rival.owner, 404)):
        assert visitor(actor).post(address(run, route), body).status_code == status
        Api(actor).post(f"runs/{run.id}/{route}", body, status)
    assert visitor().post(address(run, route), body).url == "/sign-in/"
    Api().post(f"runs/{run.id}/{route}", body, 401)
    assert (
        visitor(agency.planner, enforce_csrf_checks=True).post(address(run, route), body).status_code == 403
    )
    assert as_json(agency, run)["remarks"] == []
    assert "<textarea" not in visitor(agency.viewer).get(address(run)).text
