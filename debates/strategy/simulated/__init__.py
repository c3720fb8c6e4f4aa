"""What the simulator answers for a strategy debate."""

import json
import re
from datetime import date, timedelta

from prose.scanner import scan


def _assumed(statement: str, unit: str, value: float) -> dict[str, object]:
    return {"statement": statement, "unit": unit, "value": value, "low": value / 2, "high": value * 2,
            "confidence": 50, "basis": "Simulated.", "if_wrong": "The plan falls short.",
            "validate_by": "Ask a seller."}  # fmt: skip


def reply_to(step: str, prompt: str) -> str | None:
    reply = _reply(step, prompt)
    return reply if reply is None or isinstance(reply, str) else json.dumps(reply)


def _reply(step: str, prompt: str) -> str | dict[str, object] | None:
    def found(pattern: str) -> str:
        return match[1] if (match := re.search(pattern, prompt, re.S)) else ""

    if step == "intake":
        brief = found(r"<brief>\n(.*?)\n</brief>")
        money = [q for q in scan(brief) if q.kind == "money"][:1]
        quotes = {"market": found(r"<brief>.*? in ([A-Z]\w+)"), "product": found(r"Launching (.*?) in "),
                  "audience": "", "objective": found(r"we want ([^.]*)")}  # fmt: skip
        return {"language": "en", "currency": money[0].currencies[0] if money else "",
                "budgets": [{"quote": q.text, "amount": q.text} for q in money],
                **{k: {"quote": v, "reading": v} for k, v in quotes.items()}}  # fmt: skip
    currency = found(r"currency is ([A-Z]{3})")
    if step == "ground.frame":
        return {"summary": "The offer is unknown.", "results": "customers", "leads": "sign-ups",
                "assumptions": [_assumed("Customers needed", "customers", 10**7),
                                _assumed("Sign-ups that buy", "%", 30)],
                "target": "N1", "funnel": ["N2"], "channels": ["Paid social", "Search"]}  # fmt: skip
    rates = {"buying": "CPC", "unit_cost": "N1", "impressions_per_booking": "", "click_rate": "N2",
             "conversion": "N3", "universe": "N4", "frequency": "N5", "minimum_spend": ""}  # fmt: skip
    if step.startswith("ground.channel"):
        rows = [("Cost per click", currency, 0.5), ("Click rate", "%", 2), ("Conversion", "%", 5),
                ("Universe", "people", 300000), ("Frequency", "x", 4)]  # fmt: skip
        return {"assumptions": [_assumed(*r) for r in rows], "rates": rates, "points": ["Clicks cost {N1}."]}
    if step.startswith("ground."):
        return {"assumptions": [], "rates": None, "points": ["Habit is the main rival."]}
    if step.startswith("round."):
        other = "Media Planner" if step.endswith("skeptic") else "Skeptic"
        return (f"POSITION: Start small.\nARGUMENT: I expect 20% to lapse.\n"
                f"CHALLENGE: {other} trusts {{A2}} too far.\nCONFIDENCE: 60")  # fmt: skip
    if step == "audit":
        flag = {"text": "Nobody tested {A2}.", "entries": ["A2"], "missed_by": "Skeptic", "severity": "high"}
        return {"flags": [flag]}
    if step == "decision":
        today = date.fromisoformat(found(r"Today is ([\d-]{10})"))
        starts, kill, ends = (str(today + timedelta(days)) for days in (30, 60, 120))
        lines = [
            {"channel": name, "placement": "Feed", "role": "Response", "audience": "Adults",
             "terms": "Auction", "share": 50, "split_by_phase": [100], "kill_above": 15, "kill_on": kill,
             "then_move_to": "The reserve", "rates": rates | dict(re.findall(r"(\w+)=(\w+)", ids))}
            for name, ids in re.findall(r"\nChannel: ([^\n]*)\n.*?Rates: ([^\n]*)", prompt, re.S)
        ]  # fmt: skip
        return {"proposition": "It is easy to try.", "segments": [{"name": "Switchers", "gist": "Ready."}],
                "territories": [{"name": "Try it", "gist": "Show it."}], "in_force": [], "assumptions": [],
                "target": "A1", "funnel": ["A2"], "universe": "",
                "costs": [{"kind": "production", "percent_of_budget": 12, "fixed_amount": ""}],
                "phases": [{"name": "Launch", "starts": starts, "ends": ends, "aim": "Learn."}],
                "lines": lines, "not_buying": ["Television."], "refusals": ["Discounts."],
                "kpis": [{"name": "Customers", "direction": "at least", "target": "RESULTS", "by": ends,
                          "measured_with": "Sales records"}],
                "checks": [], "dissent": [{"seat": "Skeptic", "round": 2}], "meets_target": False,
                "title": "Start small", "verdict": "Expect {RESULTS}.", "confidence": 60}  # fmt: skip
    if step == "section.risks":
        risk = {"risk": "Few buy.", "severity": "high", "mitigation": "Test it.", "answers_flags": [1]}
        return {"risks": [risk]}
    if step == "section.steps":
        return {"steps": [{"action": "Approve the plan.", "owner": "Client", "timing": "This week"}]}
    if step.startswith("section."):
        return "This part of the strategy is simulated, and rests on {A2}. " * 5
    return {"fixes": []} if step.startswith("repair.") else None
