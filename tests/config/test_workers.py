import os
import signal
from unittest.mock import Mock

import pytest
from django.conf import settings
from django_q.signing import SignedPackage
from django_q.tasks import async_task
from picklefield.fields import dbsafe_decode

from tests.config.processes import assert_refused, descendants, is_alive, run_obelus, run_python, wait_for


@pytest.fixture
def workers(stack):
    return stack(env={"OBELUS_SECRET_KEY": settings.SECRET_KEY}, arguments=["worker"])


def enqueue(workers, task, *arguments, queue="runs", timeout=600):
    def insert(payload):
        workers.sql("INSERT INTO django_q_ormq (key, payload, lock) VALUES (%s, %s, now())", queue, payload)

    async_task(
        f"tests.config.tasks.{task}", *map(str, arguments), timeout=timeout, broker=Mock(enqueue=insert)
    )


def queued(workers, queue="runs"):
    rows = workers.sql("SELECT payload FROM django_q_ormq WHERE key = %s", queue)
    return [SignedPackage.loads(payload)["func"] for (payload,) in rows]


def reported_pid(file):
    wait_for(file.exists)
    return int(file.read_text())


def cluster_members(workers):
    """Everything that the cluster's leader forked, but for the first, which only watches the supervisor."""
    group = [
        process.pid for process in descendants(workers.process.pid) if "tether cluster" in process.command
    ]
    return group[2:]


def test_the_cluster_is_replaced_when_its_workers_freeze(workers, tmp_path):
    frozen = cluster_members(workers)[:2]
    for pid in frozen:
        os.kill(pid, signal.SIGSTOP)
    enqueue(workers, "report_pid", tmp_path / "stuck")
    wait_for(lambda: "The workers got stuck; restarting." in workers.output)
    enqueue(workers, "report_pid", tmp_path / "after")
    assert reported_pid(tmp_path / "after") not in frozen
    assert not any(map(is_alive, frozen))


def test_a_killed_task_does_not_disturb_its_neighbour(workers, tmp_path):
    for name in ("victim", "neighbour"):
        enqueue(workers, "work_until_terminated", tmp_path / name, tmp_path / "released")
    neighbour = reported_pid(tmp_path / "neighbour")
    os.kill(reported_pid(tmp_path / "victim"), signal.SIGKILL)
    enqueue(workers, "report_pid", tmp_path / "after")
    assert reported_pid(tmp_path / "after") != neighbour
    assert not (tmp_path / "released").exists()


def test_stopping_lets_a_task_release_its_work_and_kills_one_that_will_not(workers, tmp_path):
    enqueue(workers, "work_until_terminated", tmp_path / "polite", tmp_path / "released")
    enqueue(workers, "ignore_termination", tmp_path / "stubborn")
    polite, stubborn = reported_pid(tmp_path / "polite"), reported_pid(tmp_path / "stubborn")
    enqueue(workers, "report_pid", tmp_path / "errand", queue="obelus")  # as mail is, with both busy
    assert reported_pid(tmp_path / "errand") not in cluster_members(workers)
    workers.stop()
    assert reported_pid(tmp_path / "released") == polite
    assert not is_alive(stubborn)
    left = "from django_q.models import OrmQ; print([row.func() for row in OrmQ.objects.filter(key='runs')])"
    assert run_python(left, workers.env) == "['tests.config.tasks.ignore_termination']"


def test_an_errand_that_fails_is_lost_or_overruns_is_tried_again_but_not_for_ever(workers, tmp_path):
    def let_retry_pass():
        due = "UPDATE django_q_ormq SET lock = now() WHERE key = 'obelus' RETURNING 1"
        assert workers.sql(due) == [(1,)]

    def attempts():
        return sum(count for (count,) in workers.sql("SELECT attempt_count FROM django_q_task"))

    enqueue(workers, "fail", "a client's secret", queue="obelus")
    for attempt in range(1, settings.Q_CLUSTER["max_attempts"]):
        wait_for(lambda attempt=attempt: attempts() == attempt)
        let_retry_pass()
    wait_for(lambda: not queued(workers, "obelus"))
    assert attempts() == settings.Q_CLUSTER["max_attempts"]
    [(stored,)] = workers.sql("DELETE FROM django_q_task RETURNING result")
    assert "tests.config.tasks.fail failed with ValueError" in workers.output
    assert "secret" not in workers.output + dbsafe_decode(stored)

    enqueue(workers, "hang_twice", tmp_path, queue="obelus", timeout=2)
    wait_for(attempts)  # it overran
    [(seconds,)] = workers.sql(
        "SELECT extract(epoch FROM lock - now()) FROM django_q_ormq WHERE key = 'obelus'"
    )
    assert 0 < seconds <= 120
    let_retry_pass()
    os.kill(reported_pid(tmp_path / "second"), signal.SIGKILL)
    let_retry_pass()
    wait_for(lambda: (tmp_path / "third").exists() and not queued(workers, "obelus"))


def test_a_shift_outlives_the_queues_time_limit_until_it_freezes(workers, tmp_path):
    limit_seconds = 1 + 3  # with what django-q2 adds
    enqueue(workers, "drive_for_ever", tmp_path / "driver", tmp_path / "old", limit_seconds + 1, timeout=1)
    driver = reported_pid(tmp_path / "driver")
    assert reported_pid(tmp_path / "old") == driver
    os.kill(driver, signal.SIGSTOP)
    wait_for(lambda: not is_alive(driver))
    assert "restarting" not in workers.output


def test_a_cluster_refuses_a_connection_pool(database):
    start = "from config.supervision import cluster; cluster.main(pulse=1)"
    done = run_obelus("shell", "--no-imports", "-c", start, env={"OBELUS_PROCESS": "web"})
    assert_refused(done, "cannot use a connection pool")
