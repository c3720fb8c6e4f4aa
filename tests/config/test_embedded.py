import os
import shutil
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from config.postgres import binaries, layout
from config.postgres.server import embedded_server
from tests.config.processes import OBELUS, assert_refused, is_alive, run_obelus, server_pid, wait_for


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("OBELUS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def start_holding_the_server():
    code = "print('holding', flush=True); input()"
    holder = subprocess.Popen(
        [*OBELUS, "shell", "--no-imports", "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert holder.stdout.readline() == b"holding\n"
    return holder


def log_in():
    done = run_obelus("login")
    assert (done.returncode, done.stderr) == (0, "")


def test_first_commands_that_start_together_all_succeed_and_leave_nothing_running(home):
    with ThreadPoolExecutor() as threads:
        results = list(
            threads.map(lambda n: run_obelus("agency", f"A{n}", "--owner", f"{n}@a.test"), range(3))
        )
    assert [(done.returncode, done.stderr) for done in results] == [(0, "")] * 3
    assert server_pid(home) is None
    modes = {
        name: stat.S_IMODE((home / name).stat().st_mode)
        for name in ("secret-key", "postgres.log", "postgres")
    }
    assert modes == {"secret-key": 0o600, "postgres.log": 0o600, "postgres": 0o700}


def test_the_last_command_out_stops_the_server_whoever_started_it(home):
    first, second = start_holding_the_server(), start_holding_the_server()
    server = server_pid(home)
    first.communicate(b"\n")
    assert server_pid(home) == server
    second.terminate()
    second.communicate()
    assert server_pid(home) is None


def test_a_server_left_by_a_killed_command_is_adopted(home):
    holder = start_holding_the_server()
    holder.kill()
    holder.communicate()
    orphan = server_pid(home)
    with embedded_server():
        assert server_pid(home) == orphan
    wait_for(lambda: not is_alive(orphan))


def test_a_killed_server_recovers(home):
    with embedded_server():
        os.kill(server_pid(home), signal.SIGKILL)
    log_in()


@pytest.mark.parametrize("name", ["a b, 'c' $d é", "long" * 40])
def test_an_awkward_home_works(tmp_path, monkeypatch, name):
    monkeypatch.setenv("OBELUS_HOME", str(tmp_path / name))
    log_in()
    assert not layout.socket_folder().is_symlink()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700  # under root, closed to PostgreSQL's user


def test_a_link_that_leads_elsewhere_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.setenv("OBELUS_HOME", str(tmp_path / ("long" * 40)))
    layout.socket_folder().symlink_to(tmp_path)
    try:
        assert_refused(run_obelus("login"), str(layout.socket_folder()))
    finally:
        layout.socket_folder().unlink()


def test_a_home_can_be_moved(home, monkeypatch):
    log_in()
    monkeypatch.setenv("OBELUS_HOME", str(shutil.move(home, home.with_name("moved"))))
    log_in()


def test_a_server_that_cannot_start_says_why(home):
    with embedded_server():
        pass
    with (layout.data_folder() / "postgresql.conf").open("a") as settings:
        settings.write("nonsense = 1\n")
    assert_refused(run_obelus("login"), "did not start", "postgresql.conf", str(layout.log_file()))


@pytest.mark.conda_forge
def test_without_a_server_on_the_machine_conda_forges_is_used(home, monkeypatch):
    monkeypatch.setattr(binaries, "_candidates", list)
    with embedded_server():
        log_in()
    assert Path(layout.binaries_record().read_text()).parent.name == f"postgresql-{binaries.FETCHED_MAJOR}"
    log_in()  # the data's version now outranks whatever the machine has
