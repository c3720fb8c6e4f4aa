"""The parts of the document, written from the decision as the prompt shows it."""

import re
from datetime import date

from debates.strategy.simulated.case import HERE, Case, prose
from debates.strategy.writing import NextSteps, Risks

PHASE = re.compile(r"^Phase: (.*?) \(([\d-]{10}) to ([\d-]{10})\)", re.MULTILINE)
FLAG = re.compile(r"^Flag (\d+) (.*)$", re.MULTILINE)
PHASES = ("prove", "build", "close")
TOTALS = {
    "working_media": "working media",
    "leads": "expected leads, in all",
    "cost_per_lead": "blended media cost per lead",
}
OF_A_LINE = {"share": "share of working media", "spend": "spend", "lead": "cost per lead"}
DAYS = ("agreed", "quoted", "cleared", "tested")  # evenly spaced between today and launch


def section(case: Case, name: str) -> str | Risks[str] | NextSteps[str] | None:
    _read_decision(case)
    if name == "risks":
        return _risks(case)
    if name == "steps":
        steps = map(case.script.say_fields, prose("sections/lists")["steps"])
        return NextSteps[str].model_validate({"steps": [step for step in steps if step["action"]]})
    paths = {path.stem: path for path in HERE.glob("sections/*.md")}
    return case.script.say(paths[name].read_text(encoding="utf-8")) if name in paths else None


def _risks(case: Case) -> Risks[str]:
    flags = {int(number): text for number, text in FLAG.findall(case.record.block("audit"))}
    risks = [risk for risk in map(case.script.say_fields, prose("sections/lists")["risks"]) if risk["risk"]]
    for risk in risks:
        risk["answers_flags"] = [n for n, text in flags.items() if risk.get("answers", "\n") in text]
    risks[0]["answers_flags"] += [n for n in flags if not any(n in risk["answers_flags"] for risk in risks)]
    return Risks[str].model_validate({"risks": risks})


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
        step = (phases[0][1] - record.today) / (len(DAYS) + 1)
        script.learn({"day": {name: record.today + step * n for n, name in enumerate(DAYS, 1)}})
    kill_dates = sorted(set(re.findall(r"^Line: .* on (\d{4}-\d\d-\d\d)", decision, re.MULTILINE)))
    if len(kill_dates) > 1:
        script.learn({"late_checkpoint": date.fromisoformat(kill_dates[-1])})
    source = "counted" if case.goal.count else "uncounted"
    script.learn({"target_source": prose("phrases")["target_source"][source]})
