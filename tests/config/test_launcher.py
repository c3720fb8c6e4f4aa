"""The launcher, in a tiny checkout whose libraries are wheels made here."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import ROOT

PYPROJECT = '[project]\ndependencies = ["runtime"]\noptional-dependencies.dev = ["tool"]\n'
MANAGE = """
import importlib.metadata, json, os, sys
versions = {found.name: found.version for found in importlib.metadata.distributions()}
print(json.dumps({"arguments": sys.argv[1:], "parent": os.getppid(), **versions}))
"""


def make_wheel(folder, name, version):
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name, version in [("runtime", "1"), ("runtime", "2"), ("tool", "1")]:
        make_wheel(tmp_path, name, version)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    folder = tmp_path / "a checkout"
    folder.mkdir()
    shutil.copy(ROOT / "obelus", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "constraints.txt").write_text("runtime==1\n")
    (folder / "manage.py").write_text(MANAGE)
    return folder


def launch(checkout, *arguments):
    command = [sys.executable, checkout / "obelus", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_it_installs_what_is_missing_once_and_then_says_nothing(checkout):
    with ThreadPoolExecutor() as threads:
        together = list(threads.map(lambda _: launch(checkout, "up", "a b"), range(2)))
    assert sorted(bool(done.stderr) for done in together) == [False, True]
    for seen in (json.loads(done.stdout) for done in together):
        assert (seen["arguments"], seen["parent"], seen["runtime"]) == (["up", "a b"], os.getpid(), "1")
        assert "tool" not in seen

    assert json.loads(launch(checkout, "test").stdout)["tool"] == "1"
    assert launch(checkout, "up").stderr == launch(checkout, "test").stderr == ""

    shutil.rmtree(next(checkout.glob(".venv/lib/*/site-packages/runtime-1.dist-info")))
    assert json.loads(launch(checkout, "up").stdout)["runtime"] == "1"

    (checkout / "constraints.txt").write_text("runtime==3\n")
    failed = launch(checkout, "up")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Could not install" in failed.stderr
    assert "Traceback" not in failed.stderr
