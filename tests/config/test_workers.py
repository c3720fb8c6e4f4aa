import os
import signal

import pytest

from tests.config.processes import assert_refused, descendants, is_alive, run_obelus, run_python, wait_for


@pytest.fixture
def workers(stack):
    return stack(arguments=["worker"])


def enqueue(workers, task, *arguments, queue="runs"):
    call = ", ".join(repr(str(part)) for part in (f"tests.config.tasks.{task}", *arguments))
    run_python(f"from django_q.tasks import async_task; async_task({call}, cluster={queue!r})", workers.env)


def reported_pid(file):
    wait_for(file.exists)
    return int(file.read_text())


def cluster_members(workers):
    """Everything that the cluster's leader forked, but for the first, which only watches the supervisor."""
    group = [
        process.pid for process in descendants(workers.process.pid) if "tether cluster" in process.command
    ]
    return group[2:]


def queue_rows(workers, expression):
    return run_python(f"from django_q.models import OrmQ, Task; print({expression})", workers.env)


def test_the_cluster_is_replaced_when_an_idle_worker_is_killed(workers, tmp_path):
    enqueue(workers, "report_pid", tmp_path / "before")
    worker = reported_pid(tmp_path / "before")
    wait_for(lambda: queue_rows(workers, "OrmQ.objects.count()") == "0")  # until then it is not idle
    os.kill(worker, signal.SIGKILL)
    wait_for(lambda: "The workers stopped; restarting." in workers.output)
    enqueue(workers, "report_pid", tmp_path / "after")
    assert reported_pid(tmp_path / "after") in cluster_members(workers)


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
    left = queue_rows(workers, "[row.func() for row in OrmQ.objects.filter(key='runs')]")
    assert left == "['tests.config.tasks.ignore_termination']"


def test_a_tasks_error_is_logged_and_its_words_are_kept_nowhere(workers):
    enqueue(workers, "fail", "a client's secret")
    stored = wait_for(lambda: queue_rows(workers, "*Task.objects.values_list('result', flat=True)"))
    assert "secret" not in stored
    assert "tests.config.tasks.fail failed with ValueError" in workers.output
    assert "secret" not in workers.output


def test_a_cluster_refuses_a_connection_pool(database):
    start = "from config.supervision import cluster; cluster.main(pulse=1)"
    done = run_obelus("shell", "--no-imports", "-c", start, env={"OBELUS_PROCESS": "web"})
    assert_refused(done, "cannot use a connection pool")
