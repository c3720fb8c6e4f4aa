"""A brief with a claim in it, and ways to make the model misbehave."""

import json
import re
from functools import cache

import pytest

from exports.markdown import to_markdown
from exports.run_json import run_json
from providers.simulator import Simulator
from runs.formats import simulated_answer
from tests.cast import Agency

MATTRESS = """Product: the Hushwell mattress
Market: the UK
Objective: 4,000 mattresses sold by December
Budget: GBP 240,000

It is the longest-lasting in Europe, on our own tests. It sells for GBP 799.

Internal, not for the press: our margin is 43%.
"""
SMALL_PRINT = "An independent laboratory is reviewing these results."


class Campaign:
    def __init__(self, agency, run_id):
        self.agency, self.id = agency, run_id
        self.edition = edition = agency.edition(run_id)
        assert edition.run.status == "done", edition.run.error
        with agency.planner.tenant():
            self.json, self.markdown = run_json(edition), to_markdown(edition)
        self.result = self.json["result"]
        self.artifacts = {artifact["agent"]: artifact for artifact in self.result["artifacts"]}

    @classmethod
    def run(cls, agency, brief=MATTRESS):
        return cls(agency, agency.run(brief, mode="campaign").run.id)

    def after(self, action, *arguments, **options):
        with self.agency.owner.tenant():
            action(self.agency.owner, self.id, *arguments, **options)
        return Campaign(self.agency, self.id)

    @property
    def public(self):
        """All that could leave the agency."""
        artifacts = self.artifacts.values()
        lines = [line["text"] for artifact in artifacts for line in artifact["lines"]]
        return "\n".join([*lines, *(artifact["body"] for artifact in artifacts if artifact["public"])])

    def requests(self, kind):
        return [(r["by"], r["target"], r["granted"]) for r in self.json["reviews"] if r["kind"] == kind]

    def claim(self, words):
        return next(claim for claim in self.json["claims"] if words in claim["text"])


@cache
def shared_run(misbehave):
    """One run for all the tests that ask for it, as it stood when it was delivered."""
    with Simulator(simulated_answer) as simulator, pytest.MonkeyPatch.context() as patch:
        for name, value in simulator.env.items():
            patch.setenv(name, value)
        misbehave(simulator)
        return Campaign.run(Agency("Shared"))


def changed(**fields):
    """For `simulator.rewrite`. A callable is given the field's value."""

    def change(reply):
        head = json.loads(reply)
        return json.dumps(head | {k: v(head[k]) if callable(v) else v for k, v in fields.items()})

    return change


def with_line(text, kind="headline"):
    return changed(lines=lambda lines: [*lines, {"kind": kind, "use": "Poster", "text": text}])


def with_paragraph(text):
    return lambda reply: f"{reply}\n\n{text}"


def objecting(target, quote, about="claim", **more):
    finding = {"target": target, "quote": quote, "about": about, "reason": "Nothing supports this."}
    return changed(findings=[finding], **more)


STUBBORN = changed(patches=[], start_again=False)
CONTENT = changed(findings=[])


def agents_called(simulator, pattern):
    return [step.split(".")[1] for step in simulator.steps_called if re.search(pattern, step)]
