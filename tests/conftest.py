"""Fixtures for real parts: PostgreSQL, a running Obelus and a browser.

Tests connect as the app's restricted role and really commit. Nothing is rolled back or flushed:
each test makes an agency of its own, and row-level security keeps it apart from the rest.
"""

import os
import shutil
import subprocess
from ipaddress import ip_address

import psycopg
import pytest
from django.db import connections

from config.database import database_ready
from tests.config.processes import Stack, run_obelus

pytest_plugins = ["tests.cast", "tests.config.outside"]


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    """Replaces pytest-django's test database with the embedded one, started when a test first asks."""
    ready = database_ready()
    with django_db_blocker.unblock():
        ready.__enter__()
    yield
    with django_db_blocker.unblock():
        ready.__exit__(None, None, None)


@pytest.fixture
def database(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def admin_connection(database):
    """A psycopg connection in autocommit, as the owner of the tables, who sees every agency's rows."""
    with psycopg.connect(**connections["admin"].get_connection_params(), autocommit=True) as connection:
        yield connection


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    """To be copied, which takes a twentieth of the time of making one."""
    home = tmp_path_factory.mktemp("migrated") / "home"
    assert run_obelus("migrate", env={"OBELUS_HOME": str(home)}).returncode == 0
    return home


@pytest.fixture
def stack(tmp_path_factory, request):
    """Call it to start `obelus up` on a free port, with a home of its own unless `env` names one."""
    started = []

    def start(env=None, arguments=("up", "--port", "0")):
        folder = tmp_path_factory.mktemp("stack")
        if "OBELUS_HOME" not in (env or {}):
            migrated = request.getfixturevalue("migrated_home")
            subprocess.run(["cp", "-Rp", migrated, folder / "home"], check=True)  # shutil drops the owner
        env = {**os.environ, "OBELUS_HOME": str(folder / "home"), **(env or {})}
        started.append(Stack.launch(arguments, env, folder / "output"))
        started[-1].wait_until_ready()
        return started[-1]

    yield start
    for running in started:
        running.stop()
        print(running.output)  # pytest shows it if the test failed


@pytest.fixture
def browser(monkeypatch):
    """A Playwright browser. It lasts one test, because its event loop would get in the way of others."""
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")  # Django takes that loop for async code
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"]
        )  # or one is emulated


@pytest.fixture
def errors():
    """What `page` has logged. A test that causes an error on purpose takes it out."""
    return []


@pytest.fixture
def page(browser, errors):
    """Fails its test on any error in the console, which is also where a breach of the CSP is reported."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("dialog", lambda dialog: (errors.append(f"a script ran: {dialog.message}"), dialog.dismiss()))
    yield context.new_page()
    assert errors == []


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test fails the run when CI=true.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_lookups(monkeypatch):
    """A webhook's host is never looked up: it is loopback, and refused, unless a test says otherwise."""
    monkeypatch.setattr("webhooks.addresses.resolve", lambda _: [ip_address("127.0.0.1")])
