import socket

import pytest

from runs.spending.actions import save_key
from runs.spending.models import VendorKey

SONNET, OPUS, HAIKU = (f"claude-{line}-5-5" for line in ("sonnet", "opus", "haiku"))


@pytest.fixture
def doctor(obelus, agency, monkeypatch):
    """Other tests' agencies have keys that are meant for nobody, so they are left alone."""
    monkeypatch.setattr("operations.doctor.models.agency_ids", lambda: [agency.id])

    def findings(status):
        return [
            " ".join(line.split())
            for line in obelus("doctor", status=status, as_agency=False).out.splitlines()
        ]

    return findings


def has(findings, beginning, *words):
    return any(line.startswith(beginning) and all(word in line for word in words) for line in findings)


def test_an_installation_without_keys_is_sound_and_is_told_what_it_lacks(doctor):
    findings = doctor(0)
    assert has(findings, "ok database", "embedded")
    assert has(findings, "ok migrations")
    assert has(findings, "warn models", "simulator", "ANTHROPIC_API_KEY")


@pytest.mark.parametrize(
    ("models", "status", "expected"),
    [
        ({}, 0, ("ok models", SONNET)),
        (
            {OPUS: {"lifecycle": "deprecated", "retires_at": "2099-03-01T00:00:00Z"}},
            0,
            ("warn", OPUS, "2099-03-01"),
        ),
        ({HAIKU: {"lifecycle": "retired"}}, 1, ("FAIL", HAIKU, "retired", "OBELUS_MODELS")),
        ({"gpt-6.2-sol": {"shutdown_date": "2099-01-14"}}, 0, ("warn", "gpt-6.2-sol", "2099-01-14")),
        ({"gpt-6.2-sol": {"shutdown_date": "2020-01-14"}}, 1, ("FAIL", "gpt-6.2-sol", "retired")),
        ({SONNET: 404}, 1, ("FAIL", f"no model {SONNET}")),
        ({SONNET: 401}, 1, ("FAIL", "ANTHROPIC_API_KEY")),
        ({SONNET: 500}, 1, ("FAIL", "does not answer", "ANTHROPIC_BASE_URL")),
    ],
)
def test_keys_and_model_names_are_checked_with_the_vendor(doctor, simulator, models, status, expected):
    simulator.script.models.update(models)
    assert has(doctor(status), *expected)
    assert simulator.requests == []


def test_an_agencys_own_key_is_checked_and_never_shown(doctor, simulator, agency):
    with agency.owner.tenant():
        save_key(agency.owner, "anthropic", "sk-0123456789abcdefgh")
    simulator.script.models[SONNET] = 401
    findings = doctor(1)
    assert has(findings, "FAIL agencies", agency.name, "Models and limits")
    assert not has(findings, "", "sk-0123")
    with agency.owner.tenant():
        VendorKey.objects.update(sealed=bytes(40))
    assert has(doctor(1), "FAIL agencies", "OBELUS_SECRET_KEY has changed")


def test_production_needs_https_workers_and_a_mail_server_that_answers(doctor, settings, monkeypatch):
    monkeypatch.setattr("operations.workforce.clusters", lambda: {"runs": 0, "errands": 0})
    settings.PRODUCTION, settings.PUBLIC_URL = True, "http://obelus.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:  # the test's own port, on which nothing listens
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        findings = doctor(1)
    assert has(findings, "FAIL settings", "https")
    assert has(findings, "FAIL workers", "obelus worker")
    assert has(findings, "FAIL mail", "EMAIL_URL")
