"""Holding a council in a test, and making its seats misbehave."""

import json

from exports.markdown import to_markdown
from exports.run_json import run_json
from runs.actions import resume_run
from tests.cast import drive

BRIEF = (
    "Launching 900 rental e-bikes in Porto, EUR 350k, we want 12,000 subscribers by autumn.\n"
    "The proposed campaign is search and social ads."
)
LEAN = {"lean": True}
HEADLINE = "See how it works before you decide"


def hold(agency, options=None, text=BRIEF):
    """The run, as JSON."""
    return as_json(agency, agency.run(text, options or {}, "council").run.id)


def as_json(agency, run_id):
    edition = agency.edition(run_id)
    with agency.planner.tenant():
        return run_json(edition)


def resumed(agency, run):
    """Far quicker than a fresh run, for trying one more bad reply at the step that failed."""
    with agency.planner.tenant():
        row = resume_run(agency.planner, run["id"])
    drive(row)
    return as_json(agency, row.id)


def document_of(agency, run):
    return to_markdown(agency.edition(run["id"]))


def edit(simulator, step, change=None, times=None, **fields):
    """`change` alters the reply in place, and `fields` replace its own."""

    def rewrite(text):
        reply = json.loads(text) | fields
        if change:
            change(reply)
        return json.dumps(reply)

    simulator.rewrite(step, rewrite, times)


def fault(simulator, proposal, verdict, point="claims", quote=HEADLINE, times=None):
    def change(reply):
        found = next(entry for entry in reply["points"] if entry["point"] == point)
        found |= {"verdict": verdict, "quote": quote, "reason": "Unproven.", "remedy": f"Mend the {point}."}

    edit(simulator, f"referee.compliance.{proposal}", change, times)


def prompt_of(simulator, step):
    return next(request.prompt for request in simulator.requests if request.step == step)
