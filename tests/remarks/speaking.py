"""Speaking to a run as its agency's planner, and looking at what came of it."""

from debates.actions import ask_follow_up, put_to_panel
from exports.editions import edition_of
from exports.run_json import run_json
from runs.actions import resume_run, stop_run
from tests.cast import QUICK, drive

PAUSING = QUICK | {"pause": True}
FACT = "Our pilot paid EUR 11.40 for each sign-up."
SOURCE = "Pilot report on 400 riders"


def act(agency, action, run, *arguments, **options):
    with agency.planner.tenant():
        return action(agency.planner, run.id, *arguments, **options)


def say(agency, run, text, source=""):
    return act(agency, put_to_panel, run, text, is_fact=bool(source), source=source)


def ask(agency, run, text="Why this plan?", seat=""):
    return act(agency, ask_follow_up, run, text, seat)


def stop(agency, run):
    act(agency, stop_run, run)


def resume(agency, run):
    drive(act(agency, resume_run, run))
    return as_json(agency, run)


def as_json(agency, run):
    with agency.planner.tenant():
        return run_json(edition_of(agency.planner, run.id))


def prompts(simulator, step):
    return [request.prompt for request in simulator.requests if request.step.startswith(step)]
