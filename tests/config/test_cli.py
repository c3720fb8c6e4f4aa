import os
import subprocess

import pytest
from django.core.management import call_command

from config.cli import own_commands
from tests.config.processes import OBELUS, assert_refused, run_obelus

SECRET = "s" * 32


def test_help_gives_every_command_a_line_and_touches_nothing(tmp_path):
    done = run_obelus("--help", env={"OBELUS_HOME": str(tmp_path / "home")})
    rows = [line.split(maxsplit=1) for line in done.stdout.splitlines() if line.startswith("  ")]
    assert {row[0] for row in rows if len(row) == 2} == set(own_commands()) >= {"up", "test", "worker"}
    assert not (tmp_path / "home").exists()


def test_a_commands_help_shows_only_its_own_options():
    done = run_obelus("up", "--help")
    assert "usage: obelus up [-h] [--port PORT] [--host HOST]\n" in done.stdout
    assert "--verbosity" not in done.stdout


def test_an_unknown_command_is_bad_input():
    assert_refused(run_obelus("wroker"), "'wroker'", "Did you mean worker?")


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*OBELUS, "migrate"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"OBELUS_URL": "https://obelus.example"}, "OBELUS_SECRET_KEY"),
        ({"OBELUS_URL": "obelus.example", "OBELUS_SECRET_KEY": SECRET}, "OBELUS_URL"),
        ({"OBELUS_URL": "https://obelus.example/app", "OBELUS_SECRET_KEY": SECRET}, "no path"),
        ({"DATABASE_URL": "mysql://app:hunter2@localhost/obelus"}, "DATABASE_URL"),
        ({"DATABASE_ADMIN_URL": "postgres:///obelus"}, "without DATABASE_URL"),
        ({"OBELUS_RUN_MINUTES": "an hour"}, "OBELUS_RUN_MINUTES"),
        ({"EMAIL_URL": "pigeon://loft"}, "EMAIL_URL"),
        ({"OBELUS_HOME": f"{__file__}/home"}, "OBELUS_HOME"),
    ],
)
def test_a_bad_setting_is_named(env, named):
    done = run_obelus("migrate", env=env)
    assert_refused(done, named)
    assert "hunter2" not in done.stderr


def test_djangos_system_checks_pass():
    """Commands skip them to start quickly, so they run here."""
    call_command("check", fail_level="WARNING")
