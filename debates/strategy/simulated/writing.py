"""The parts of the document, written from the decision as the prompt shows it."""

import re
from datetime import date

from debates.strategy.simulated.case import HERE, Case, prose
from debates.verdict.simulated import speaking
from debates.verdict.writing import NextSteps, Risks

PHASE = re.compile(r"^Phase: (.*?) \(([\d-]{10}) to ([\d-]{10})\)", re.MULTILINE)
PHASES = ("prove", "build", "close")
TOTALS = {
    "working_media": "working media",
    "leads": "expected leads, in all",
    "cost_per_lead": "blended media cost per lead",
}
OF_A_LINE = {"share": "share of working media", "spend": "spend", "lead": "cost per lead"}


def section(case: Case, name: str) -> str | Risks[str] | NextSteps[str] | None:
    _read_decision(case)
    if listed := speaking.lists(case, name, prose("sections/lists")):
        return listed
    paths = {path.stem: path for path in HERE.glob("sections/*.md")}
    return case.script.say(paths[name].read_text(encoding="utf-8")) if name in paths else None


def _read_decision(case: Case) -> None:
    script, record, decision = case.script, case.record, case.record.block("decision")
    for name, about in TOTALS.items():
        script.call(name, record.described_as(about))
    for line in case.economics.lines:
        for name, about in OF_A_LINE.items():
            script.call(f"{line.job}_{name}", record.described_as(f"{line.name}: {about}"))
        if line.name.endswith("posters"):
            script.learn({"print": line.name})
    phases = [(name, date.fromisoformat(a), date.fromisoformat(b)) for name, a, b in PHASE.findall(decision)]
    for key, (name, starts, ends) in zip(PHASES, phases, strict=False):
        script.learn({key: {"name": name, "starts": starts, "ends": ends}})
        script.call(f"{key}_spend", record.described_as(f"{name}: spend"))
    if phases:
        speaking.learn_days(case, phases[0][1])
    kill_dates = sorted(set(re.findall(r"^Line: .* on (\d{4}-\d\d-\d\d)", decision, re.MULTILINE)))
    if len(kill_dates) > 1:
        script.learn({"late_checkpoint": date.fromisoformat(kill_dates[-1])})
    source = "counted" if case.goal.count else "uncounted"
    script.learn({"target_source": prose("phrases")["target_source"][source]})
