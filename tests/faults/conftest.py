import subprocess

import pytest

from benchmarks.faults.plan import plan
from benchmarks.faults.trial import hold_trial

SEED, RUNS, ROUNDS = 2, 7, 1  # it freezes one worker just after killing the other, so the waits overlap


@pytest.fixture(scope="session")
def record(migrated_home, tmp_path_factory):
    """The quick trial: one run of each format, one blow of each kind, and each of the vendor's faults."""
    home = tmp_path_factory.mktemp("trial") / "home"
    subprocess.run(["cp", "-Rp", migrated_home, home], check=True)  # shutil drops the owner
    try:
        return hold_trial(home, plan(SEED, RUNS, ROUNDS))
    finally:
        print((home / "obelus.log").read_text())  # pytest shows it if a test failed
