"""Turns, the audit and the verdict's lists, each from a format's own prepared prose."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from debates.audit import Audit, RaisedFlag
from debates.seats import SEATS, SKEPTIC
from debates.simulated.prompt import found
from debates.verdict.simulated.case import MarketingCase
from debates.verdict.writing import RISK_PARTS, NextSteps, Risks

Table = Mapping[str, Any]

USUAL_ROUNDS = 3
OVERRULED = ("brand", "performance", "creative")  # the first of them on the panel dissents with the Skeptic
FLAG = re.compile(r"^Flag (\d+) (.*)$", re.MULTILINE)
DAYS = ("agreed", "quoted", "cleared", "tested")  # evenly spaced between today and launch


def turn(case: MarketingCase, turns: Table, number: int, seat: str) -> str:
    script = case.script
    rounds = int(found(rf"(?i)round {number} of (\d)", case.record.instructions) or USUAL_ROUNDS)
    words = turns[seat]["opening" if number == 1 else "closing" if number == rounds else "middle"]
    others = [SEATS[other] for other in case.record.heard() if other != seat] or case.record.speakers()
    script.learn({"anyone": next((name for name in others if name != SEATS[seat]), "The brief")})
    challenges = [*words["challenges"], turns["fallback"]["challenge"]]
    return (
        f"POSITION: {script.say(words['position'])}\n"
        f"ARGUMENT: {script.say(words['argument'])}\n"
        f"CHALLENGE: {script.first_of(challenges)}\n"
        f"CONFIDENCE: {words['confidence'] + case.pick(f'{seat} {number}', range(-4, 5))}"
    )


def audit(case: MarketingCase, flags: Iterable[Table]) -> Audit:
    script, heard = case.script, list(case.record.heard())
    raised = [
        RaisedFlag(
            text=script.say(flag["text"]),
            entries=[ref for name in flag["entries"] if (ref := script.refs.get(name, "")).startswith("A")],
            missed_by=SEATS[next((seat for seat in flag["seats"] if seat in heard), heard[0])],
            severity=flag["severity"],
        )
        for flag in flags
    ]
    return Audit(flags=raised)


def dissent(case: MarketingCase) -> list[dict[str, object]]:
    heard = case.record.heard()
    dissenters = [SKEPTIC, *[seat for seat in OVERRULED if seat in heard][:1]]
    return [{"seat": SEATS[seat], "round": heard[seat]} for seat in dissenters if seat in heard]


def kpis(case: MarketingCase, tables: Iterable[Table], early: date, late: date) -> list[dict[str, Any]]:
    said = map(case.script.say_fields, tables)
    return [kpi | {"by": early if kpi.get("early") else late} for kpi in said if kpi["target"]]


def learn_days(case: MarketingCase, launch: date) -> None:
    today = case.record.today
    step = (launch - today) / (len(DAYS) + 1)
    case.script.learn({"day": {name: today + step * n for n, name in enumerate(DAYS, 1)}})


def lists(case: MarketingCase, name: str, tables: Table) -> Risks[str] | NextSteps[str] | None:
    if name in RISK_PARTS:
        risks = _risks(case, tables["risks"]).risks
        if "Write the part of Risks" in case.record.instructions:
            risks = [risk for risk in risks if bool(risk.answers_flags) == (name == "risks")] or risks[-1:]
        return Risks[str](risks=risks)
    return _steps(case, tables[name]) if name == "steps" else None


def _risks(case: MarketingCase, tables: Sequence[Table]) -> Risks[str]:
    """A risk answers the flags whose text holds its `answers`; the first takes any left over."""
    flags = {int(number): text for number, text in FLAG.findall(case.record.block("audit"))}
    said = [risk for risk in map(case.script.say_fields, tables) if risk["risk"]]
    for risk in said:
        risk["answers_flags"] = [n for n, text in flags.items() if risk.get("answers", "\n") in text]
    said[0]["answers_flags"] += [n for n in flags if not any(n in risk["answers_flags"] for risk in said)]
    return Risks[str].model_validate({"risks": said})


def _steps(case: MarketingCase, tables: Sequence[Table]) -> NextSteps[str]:
    said = map(case.script.say_fields, tables)
    return NextSteps[str].model_validate({"steps": [step for step in said if step["action"]]})
