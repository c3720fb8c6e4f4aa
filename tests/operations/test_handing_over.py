"""Two machines' workers in production mode, one of which is asked to stop."""

import json
import secrets

from tests.config.processes import run_obelus, run_python, wait_for
from tests.operations.test_backups import FILES

START = """
from tests.cast import Agency
print(Agency("Handing over").start().id)
"""


def test_a_graceful_stop_hands_a_run_over_before_its_lease_lapses(outside, stack, simulator):
    production = {"OBELUS_URL": "https://obelus.example", "OBELUS_SECRET_KEY": secrets.token_hex(32)}
    env = outside.env | production
    assert (
        run_obelus("restore", FILES[-1], "--lose-secrets", env=env).returncode == 0
    )  # sooner than migrating
    held = simulator.hold("round.2.*")
    leaving, run_id = stack(env, ["worker"]), run_python(START, env)
    held.wait_until_reached(90)
    staying = stack(env, ["worker"])
    [(fence,)] = outside.run("SELECT fence FROM runs_lease")
    first_round = [step for step in simulator.steps_called if step.startswith("round.1.")]

    leaving.stop()

    # A lease that had lapsed, rather than been released, would count a lost driver.
    taken = f"SELECT drivers_lost FROM runs_lease WHERE fence <> '{fence}'"
    assert wait_for(lambda: outside.run(taken)) == [(0,)]
    held.release()
    wait_for(lambda: "run is done" in staying.output)
    assert [step for step in simulator.steps_called if step.startswith("round.1.")] == first_round
    lines = [json.loads(line) for line in staying.output.splitlines() if "Ctrl-C" not in line]
    assert [(line["run_id"], line["message"]) for line in lines] == [
        (run_id, "The strategy run is running."),
        (run_id, "The strategy run is done."),
    ]
    report = run_obelus("doctor", env=env).stdout
    assert "Clusters that take runs: 1." in report
