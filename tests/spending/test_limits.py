from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connections
from django.utils.module_loading import import_string
from django_q.models import Schedule

from accounts.inbox.models import Message
from providers.prices import cost_usd
from providers.types import Model, Request, Usage
from runs import leases, lifecycle
from runs.ledger import open_call
from runs.models import Lease, Run
from runs.outcomes import LimitReached
from runs.spending.limits import this_month
from runs.spending.worst_case import worst_case_usd
from tests.api.calling import Api
from tests.cast import BRIEF, drive
from tests.spending.spenders import SEATS, TOKENS, calls_of, drive_together, now, patch, put, start
from tests.web.visiting import address, visitor, words

SONNET = Model("anthropic", "claude-sonnet-5-5")


def request(model=SONNET, **more):
    return Request(model, "spender/seat", "Be brief.", (), "Go on.", TOKENS, **more)


def told(agency):
    with agency.owner.tenant():
        return list(Message.objects.filter(member=agency.owner.member_id).values_list("subject", flat=True))


def test_a_run_waits_at_its_limit_and_pays_only_for_the_rest(agency, api, admin, spender):
    patch(api, "limits/", {"run_limit_usd": "0.25"})
    drive_together(run := start(agency))
    waiting = api.get(f"runs/{run.id}/")
    assert (waiting["status"], waiting["error"]) == ("waiting", None)
    assert "spend limit of $0.25" in waiting["question"]
    assert [call["outcome"] for call in waiting["calls"]] == ["answered"] * 2
    api.post(f"runs/{run.id}/answer/", {"text": "Go on."}, 400)
    api.post(f"runs/{run.id}/resume/")
    drive_together(run)
    assert api.get(f"runs/{run.id}/limit/")["waits_at"] == "run_limit"
    assert told(agency) == ["A spender run has reached its spend limit"]

    put(Api(agency.planner), f"runs/{run.id}/limit/", {"limit_usd": 1}, 403)
    put(api, f"runs/{run.id}/limit/", {"limit_usd": 0.2}, 400)
    assert "admins have been told" in words(visitor(agency.planner).get(address(run)))
    assert "Raise it and carry on" in words(admin.get(address(run)))
    admin.post(address(run, "limit/"), {"limit_usd": "$1"})
    drive_together(run)
    assert (now(agency, run).status, len(spender.requests)) == ("done", SEATS)


def test_a_call_waits_for_its_siblings_reservations(agency, api, spender):
    spender.rewrite("*", lambda _: "Short.")
    patch(api, "limits/", {"run_limit_usd": "0.11"})  # room for one worst case at a time
    drive_together(run := start(agency))
    assert (now(agency, run).status, len(spender.requests), told(agency)) == ("done", SEATS, [])


def test_a_limit_raised_while_the_last_calls_finish_is_not_waited_at(agency, api, spender):
    patch(api, "limits/", {"run_limit_usd": "0"})
    (hold,) = leases.claim(1, (run := start(agency)).id)
    with pytest.raises(LimitReached) as reached:
        open_call(hold, "seat.0", request(), "never sent")
    patch(api, "limits/", {"run_limit_usd": "1"})
    with leases.fenced(hold) as row:
        lifecycle.end(row, "waiting", question=str(reached.value), asks_for=reached.value.asks_for)
    assert (now(agency, run).status, told(agency)) == ("queued", [])


def test_parallel_runs_race_for_the_last_of_the_month(agency, api, admin, spender):
    patch(api, "limits/", {"month_limit_usd": "0.50"})
    runs = [start(agency) for _ in range(4)]
    with agency.owner.tenant():
        Run.objects.update(simulated=True)  # as each would be after its first reply

    def as_a_worker_of_its_own(run):
        drive(run)
        connections.close_all()

    with ThreadPoolExecutor(len(runs)) as workers:
        list(workers.map(as_a_worker_of_its_own, runs))
    calls = calls_of(agency)
    assert len(calls) == 5  # $0.45, and a sixth could cost $0.10
    assert sum(call.cost_usd for call in calls) <= Decimal("0.50")
    assert {now(agency, run).limit_reached or now(agency, run).status for run in runs} <= {
        "month_limit",
        "done",
    }
    assert told(agency) == ["The agency has reached its monthly spend limit"]
    assert api.get("limits/")["spent_this_month_usd"] == 0  # none of it was real

    admin.post("/settings/models/limits/", {"run_limit_usd": "10", "month_limit_usd": "5"})
    drive_together(*runs)
    assert {now(agency, run).status for run in runs} == {"done"}
    assert len(spender.requests) == SEATS * len(runs)


def test_a_dead_drivers_reservation_lapses_with_its_lease(agency, api, spender):
    patch(api, "limits/", {"month_limit_usd": "0.15"})
    killed = start(agency)
    (hold,) = leases.claim(1, killed.id)
    open_call(hold, "seat.0", request(), "never answered")
    assert api.get(f"runs/{killed.id}/limit/")["reserved_usd"] > 0.1
    Lease.objects.filter(run_id=killed.id).update(expires_at="2000-01-01T00:00Z")
    spender.rewrite("*", lambda _: "Short.")
    drive_together(other := start(agency))
    assert now(agency, other).status == "done"
    api.post(f"runs/{killed.id}/stop/")
    standing = api.get(f"runs/{killed.id}/limit/")
    assert standing["reserved_usd"] == 0 < standing["spent_usd"] < 0.001


def test_a_debate_at_a_limit_loses_no_seat_and_a_follow_up_undoes_nothing(agency, api, obelus, simulator):
    assert "Each run: $0.00" in obelus("limits", "--run", "0").out
    began = obelus("debate", "--text", BRIEF, "--mode", "judged", "--json", status=3)
    run_id = began.json["id"]
    assert "Estimate: about" in began.err
    assert "The brief goes to Anthropic and OpenAI." in began.err
    assert f"obelus resume {run_id} --agency {agency.id} --limit DOLLARS" in began.err
    assert (began.json["absent"], simulator.requests) == ([], [])

    done = obelus("resume", run_id, "--limit", "5", "--json").json
    assert (done["status"], done["absent"]) == ("done", [])
    obelus("limits", "--month", "0")
    assert "monthly limit of $0.00" in obelus("ask", run_id, "Why?", status=1).err
    after = api.get(f"runs/{run_id}/")
    assert (after["status"], after["question"]) == ("done", None)


@pytest.mark.parametrize("amount", ["-1", "0.001", "NaN", "1e999999", "ten", ""])
def test_a_limit_is_dollars_and_cents(api, amount):
    assert "dollars and cents" in patch(api, "limits/", {"run_limit_usd": amount}, 400)["message"]


def test_the_worst_case_covers_thinking_searches_and_unknown_prices():
    opus = Model("anthropic", "claude-opus-5-5")
    assert worst_case_usd(request(opus)) > cost_usd(opus, Usage(10, output_tokens=TOKENS + 3_999))
    assert worst_case_usd(request(searches=3)) > cost_usd(SONNET, Usage(60_000, 0, 0, TOKENS, searches=3))
    assert worst_case_usd(request(Model("openai", "not-yet-listed"))) > worst_case_usd(request(opus))
    assert worst_case_usd(request(Model("local", "smol"))) == 0


def test_runs_at_the_months_limit_go_on_when_it_turns(agency, api, spender, monkeypatch):
    patch(api, "limits/", {"month_limit_usd": "0.25"})
    drive_together(run := start(agency))
    drive_together(stopped := start(agency))
    api.post(f"runs/{stopped.id}/stop/")
    assert now(agency, run).limit_reached == "month_limit"

    [alarm] = Schedule.objects.filter(args__contains=str(agency.id))
    assert (alarm.next_run - timedelta(seconds=1)).date().replace(day=1) == this_month()
    monkeypatch.setattr("runs.spending.limits.this_month", alarm.next_run.date)
    import_string(alarm.func)(*literal_eval(alarm.args))
    drive_together(run)
    assert (now(agency, run).status, now(agency, stopped).status) == ("done", "stopped")
    assert sum(str(run.id) in sent.prompt for sent in spender.requests) == SEATS
