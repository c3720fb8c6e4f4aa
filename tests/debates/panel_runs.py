"""Ways to run a panel, and to make its models misbehave."""

import json
import re

from briefs.actions import answer_run
from exports.markdown import to_markdown
from exports.run_json import run_json
from runs.actions import resume_run
from tests.cast import drive

TOPIC = "Should our town of 48,000 people close its centre to cars?"


class Sat:
    """A panel's run, as its JSON and its Markdown."""

    def __init__(self, agency, run_id):
        self.edition = agency.edition(run_id)
        with agency.planner.tenant():
            self.json = run_json(self.edition)
        self.status, self.result, self.turns = self.json["status"], self.json["result"], self.json["turns"]

    @property
    def markdown(self):
        return to_markdown(self.edition)

    @property
    def interventions(self):
        return [intervention["kind"] for intervention in self.result["interventions"]]

    def seats_in(self, step):
        return [turn["seat"] for turn in self.turns if turn["step"].startswith(step)]

    def turn(self, step):
        return next(turn for turn in self.turns if turn["step"] == step)

    def calls_of(self, step):
        return sum(call["step"] == step for call in self.json["calls"])


def sit(agency, topic=TOPIC, **options):
    return Sat(agency, agency.run(topic, {"depth": "quick", **options}, "panel").run.id)


def carry_on(agency, sat, answer=""):
    run = sat.edition.run
    with agency.planner.tenant():
        answer_run(agency.planner, run.id, answer) if answer else resume_run(agency.planner, run.id)
    drive(run)
    return Sat(agency, run.id)


def fields(**changes):
    return lambda reply: json.dumps(json.loads(reply) | changes)


def labels(**changes):
    def rewrite(reply):
        kept = re.sub(rf"(?im)^(?:{'|'.join(changes)}):.*\n?", "", reply).rstrip()
        return kept + "".join(f"\n{label.upper()}: {text}" for label, text in changes.items())

    return rewrite
