"""The standing cast, and ways to have Obelus run for it."""

import asyncio
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from uuid import uuid4

import pytest

BRIEF = "Launching 900 rental e-bikes in Porto, EUR 350k, we want 12,000 subscribers by autumn."
QUICK = {"rounds": 2, "roster": ["strategist", "performance", "skeptic", "media_planner"]}
QUICK_OPTIONS = ("--rounds", "2", "--seats", ",".join(QUICK["roster"]))


class Agency:
    """Its people are Actors. Those who belong to it act through the web, so their runs wait for `drive`."""

    def __init__(self, name):
        from accounts.agencies import client_named, create_agency
        from accounts.models import Organisation

        self.name = f"{name} {uuid4().hex[:8]}"
        self.founder = create_agency(self.name, f"{uuid4().hex}@example.com")
        self.id = self.founder.organisation_id
        with self.founder.tenant():
            Organisation.objects.update(may_use_operator_keys=True)
            self.client = client_named(self.founder, "Douro Wheels")
            self.other_client = client_named(self.founder, "Ribeira Bakery")
        self.owner, self.planner, self.viewer = map(self.add, ("owner", "member", "viewer"))
        self.client_user = self.add("client", self.client)

    def add(self, role, client=None):
        from accounts.actors import Actor
        from accounts.agencies import user_with
        from accounts.models import Member

        with self.founder.tenant():
            member = Member.objects.create(
                user=user_with(f"{uuid4().hex}@example.com"), role=role, client=client
            )
        return Actor.of(member, "web")

    def start(self, text=BRIEF, options=None, mode="strategy", **brief):
        """A queued run."""
        from briefs.actions import add_brief, start_run

        options = QUICK if options is None and mode == "strategy" else options
        with self.planner.tenant():
            return start_run(self.planner, add_brief(self.planner, text, **brief).id, mode, options)

    def run(self, text=BRIEF, options=None, mode="strategy", **brief):
        """A run driven to its end, as an Edition."""
        run = self.start(text, options, mode, **brief)
        drive(run)
        return self.edition(run.id)

    def edition(self, run_id):
        from exports.editions import edition_of

        with self.planner.tenant():
            return edition_of(self.planner, run_id)


def drive(run):
    """What a worker would do."""
    from runs.driver import work_shift

    asyncio.run(work_shift(only=run.id))


def hand_back_at(hold, run):
    """What a worker would do, if it were asked to stop once a call had reached the simulator's `hold`."""
    from runs.driver import work_shift

    async def until_held():
        shift = asyncio.create_task(work_shift(only=run.id))
        await asyncio.to_thread(hold.wait_until_reached, 60)
        shift.cancel()
        await asyncio.wait([shift])

    asyncio.run(until_held())


def add_format(monkeypatch, made):
    """For one test, in place of any format of that name."""
    from runs.formats import formats

    monkeypatch.setitem(formats(), made.name, made)


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return result


@pytest.fixture
def agency(database):
    return Agency("Harbour")


@pytest.fixture
def rival(database):
    return Agency("Rival")


@pytest.fixture(scope="session")
def finished(django_db_setup, django_db_blocker):
    """(agency, edition) of one full run for `agency.client`, for tests that only read. Add `database`."""
    with django_db_blocker.unblock():
        agency = Agency("Finished")
        edition = agency.run(options={}, client=agency.client)
    assert edition.run.status == "done", edition.run.error
    return agency, edition


@pytest.fixture
def simulator(monkeypatch):
    """A simulator that the test controls, standing where the vendors would."""
    from providers.simulator import Simulator
    from runs.formats import simulated_answer

    with Simulator(simulated_answer) as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running


@dataclass
class Output:
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def obelus(agency, capfd):
    """The command line, acting for `agency`. In this process, to import the SDKs only once."""
    from config import cli

    def run(command, *arguments, status=0, as_agency=True):
        capfd.readouterr()
        try:
            cli.run(command, [*map(str, arguments), *(["--agency", str(agency.id)] * as_agency)])
            code = 0
        except SystemExit as exit_:
            code = exit_.code
        output = Output(*capfd.readouterr())
        assert status in (code, None), output.err
        return output

    return run


@pytest.fixture
def obelus_process(agency):
    """The command line in a process of its own, for tests that signal it."""
    from config import ROOT

    started = []

    def start(*arguments):
        command = [sys.executable, ROOT / "manage.py", *map(str, arguments), "--agency", str(agency.id)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, env=os.environ, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
