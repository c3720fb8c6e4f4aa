import re
import secrets
import tomllib
from importlib.metadata import requires

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from config import ROOT
from config.production import refuse_unsafe_settings
from tests.config.processes import run_obelus

PRODUCTION = {"OBELUS_URL": "https://obelus.example", "OBELUS_SECRET_KEY": secrets.token_hex(32)}
ELSEWHERE = "postgres://app:hunter2@db.example/obelus"


def judge(monkeypatch, changes):
    """It only reads the settings, and connects to nothing."""
    for name, value in (env := PRODUCTION | changes).items():
        monkeypatch.setenv(name, value)
    refuse_unsafe_settings(env["OBELUS_URL"])


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("OBELUS_URL", "http://obelus.example"),
        ("OBELUS_SECRET_KEY", "hunter2" * 7),
        ("OBELUS_SECRET_KEY", "ab" * 40),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example"),
        ("EMAIL_URL", "filemail:////tmp/mail"),
        ("DATABASE_URL", ELSEWHERE),
        ("DATABASE_URL", f"{ELSEWHERE}?sslmode=prefer"),
        ("ANTHROPIC_BASE_URL", "http://me:hunter2@proxy.example"),
    ],
)
def test_production_refuses_an_unsafe_setting(monkeypatch, variable, value):
    with pytest.raises(ImproperlyConfigured, match=variable) as refusal:
        judge(monkeypatch, {variable: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "changes",
    [
        {"OBELUS_URL": "http://localhost:8000", "OPENAI_BASE_URL": "http://127.0.0.1:8080/v1"},
        {"EMAIL_URL": "smtp+tls://mail.example", "DATABASE_URL": f"{ELSEWHERE}?sslmode=verify-full"},
        {"EMAIL_URL": "smtp://localhost", "DATABASE_URL": "postgres:///obelus"},
    ],
)
def test_production_takes_what_is_encrypted_or_stays_on_the_machine(monkeypatch, changes):
    judge(monkeypatch, changes)


def test_djangos_deployment_check_is_clean():
    done = run_obelus("check", "--deploy", "--fail-level", "WARNING", env=PRODUCTION)
    assert done.stdout == "System check identified no issues (1 silenced).\n", done.stderr


def test_every_library_that_obelus_needs_is_in_the_inventory():
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = list(map(Requirement, project["dependencies"]))
    for library in needed:  # which grows as it is read
        for each in map(Requirement, requires(library.name) or ()):
            applies = any(
                not each.marker or each.marker.evaluate({"extra": x}) for x in ("", *library.extras)
            )
            needed += [each] if applies and each not in needed else []
    pinned = {canonicalize_name(line.partition("==")[0]) for line in pins}
    assert {canonicalize_name(library.name) for library in needed} - pinned == set()


def test_the_security_page_names_only_tests_that_exist():
    page = (ROOT / "docs/security.md").read_text()
    named = re.findall(r"`([\w/]*test_\w+\.py)(?:::(\w+))?`", page)
    assert len(named) == len(re.findall(r"`[^`\n]*\btest_[^`\n]*`", page)) > 40
    for file, test in named:
        assert f"def {test}(" * bool(test) in (ROOT / "tests" / file).read_text()
