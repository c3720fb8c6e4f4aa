"""A run is the same run whichever door it came in by, and whatever becomes of that door."""

import asyncio
import subprocess
from collections import Counter

from django.db.models.functions import Now

from runs.driver import work_shift
from runs.models import Call, Lease, Run
from tests.api.calling import Api
from tests.cast import BRIEF, QUICK, QUICK_OPTIONS, drive, wait_until
from tests.config.processes import OBELUS
from tests.web.test_socket import listen, seqs_in, socket_for
from tests.web.visiting import address, visitor, words

HELD = "round.2.skeptic"
AS_A_WORKER = """
import asyncio, uuid
from runs.driver import work_shift
async def shifts():
    await asyncio.gather(*(work_shift(only=uuid.UUID(run)) for run in {runs}))
asyncio.run(shifts())
"""


def test_kill_9_and_resume_work_through_the_pages_the_api_and_the_command_line(
    agency, simulator, obelus, obelus_process
):
    pages, api, hold = visitor(agency.planner), Api(agency.planner), simulator.hold(HELD)
    by_page = pages.post("/new/", {"text": BRIEF, "rounds": 2, "seats": QUICK["roster"]}).url.split("/")[2]
    by_api = api.post("runs/", {"brief": api.post("briefs/", {"text": BRIEF}, 201)["id"], **QUICK}, 201)["id"]
    worker = subprocess.Popen([*OBELUS, "shell", "-c", AS_A_WORKER.format(runs=[by_page, by_api])])
    command = obelus_process("debate", "--text", BRIEF, *QUICK_OPTIONS)

    def only_the_held_calls_are_open():
        with agency.owner.tenant():
            answered = Call.objects.filter(step__startswith="round.2", outcome="answered").count()
        return (answered, simulator.steps_called.count(HELD)) == (9, 3)

    try:
        wait_until(only_the_held_calls_are_open, 120)
    finally:
        for process in (worker, command):
            process.kill()
            process.wait()
    hold.release()
    [by_command] = {run["id"] for run in obelus("runs", "--json").json} - {by_page, by_api}

    Lease.objects.filter(pk=by_command).update(expires_at=Now())  # as it would be in eight seconds
    obelus("resume", by_command)
    for action in ("stop", "resume"):
        pages.post(f"/runs/{by_page}/{action}/")
        api.post(f"runs/{by_api}/{action}/")
    for run_id in (by_page, by_api):
        drive(Run(id=run_id))

    runs = [api.get(f"runs/{run_id}/") for run_id in (by_page, by_api, by_command)]
    assert {step: n for step, n in Counter(simulator.steps_called).items() if n != 3} == {HELD: 6}
    for run in runs:
        [lost] = [call for call in run["calls"] if call["outcome"] != "answered"]
        assert (run["status"], len(run["turns"])) == ("done", 8)
        assert (lost["step"], lost["outcome"], lost["estimated"]) == (HELD, "interrupted", True)
        assert lost["cost_usd"] > 0


def test_a_run_ends_without_its_viewer_and_can_be_replayed(agency, simulator):
    run, hold = agency.start(), simulator.hold(HELD)
    opened = socket_for(agency.planner, run)

    async def leave_in_mid_debate():
        socket, driving = opened(), asyncio.create_task(work_shift(only=run.id))
        await asyncio.to_thread(hold.wait_until_reached, 60)
        await socket.connect(timeout=30)
        assert (await socket.receive_json_from(timeout=30))["events"]
        await socket.disconnect(code=1006)
        hold.release()
        await driving

    asyncio.run(leave_in_mid_debate())
    assert "Replay" in words(visitor(agency.planner).get(address(run, "replay/")))
    replayed = listen(agency.planner, run)
    assert seqs_in(replayed) == list(range(1, agency.edition(run.id).run.last_seq + 1))
    assert replayed[-1]["events"][-1]["data"]["status"] == "done"


def test_a_resumed_run_keeps_its_brief_and_its_models(agency, obelus, simulator, monkeypatch):
    simulator.fail("round.2.*", "bad_key")
    failed = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json", status=1).json
    simulator.reset()
    Api(agency.planner).post(f"briefs/{failed['brief']}/versions/", {"text": "Scooters in Oslo."}, 201)
    monkeypatch.setenv("OBELUS_MODELS", "openai:gpt-newer")

    resumed = obelus("resume", failed["id"], "--json").json

    assert (resumed["status"], len(resumed["turns"])) == ("done", 8)
    assert all("Porto" in sent.prompt and "Oslo" not in sent.prompt for sent in simulator.requests)
    assert "gpt-newer" not in {sent.model for sent in simulator.requests}
