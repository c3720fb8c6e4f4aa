import json
from urllib.request import ProxyHandler, Request, build_opener

from tests.cast import BRIEF, QUICK
from tests.config.processes import run_obelus, wait_for


def test_a_script_gets_from_a_key_to_a_strategy(stack):
    running = stack()
    made = run_obelus("agency", "Harbour", "--owner", "ana@example.com", "--json", env=running.env)
    headers = {
        "Authorization": f"Bearer {json.loads(made.stdout)['api_key']}",
        "Content-Type": "application/json",
    }

    def call(path, body=None):
        chunks = body and iter([json.dumps(body).encode()])  # with no Content-Length, as some clients send
        request = Request(f"{running.url}/api/v1/{path}", chunks, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)

    brief = call("briefs/", {"title": "Bikes", "text": BRIEF})
    address = f"runs/{call('runs/', {'brief': brief['id'], 'format': 'strategy', **QUICK})['id']}/"
    log = []

    def has_ended():
        page = call(f"{address}events/?after={len(log)}")
        log.extend(page["results"])
        return page["status"] not in ("queued", "running") and not page["next"]

    wait_for(has_ended)

    run = call(address)
    assert (run["status"], run["simulated"], run["result"]["media_plan"]["budget"]) == ("done", True, 350_000)
    assert [event["seq"] for event in log] == list(range(1, len(log) + 1))
    assert sum(event["kind"] == "turn" for event in log) == len(run["turns"]) == 8
    assert "Traceback" not in running.output
