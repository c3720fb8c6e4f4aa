"""What the simulator answers for an ideation."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any

from debates.ideate.deciding import Decision
from debates.ideate.scorecards import HIGHEST, LOWEST, out_of_ten
from debates.ideate.shortlist import FEWEST_IDEAS, MOST_IDEAS, AuditAndShortlist
from debates.ideate.writing import Treatment
from debates.seats import SEATS, SKEPTIC
from debates.simulated.prompt import Record
from debates.simulated.replies import Reply
from debates.simulated.script import read_toml
from debates.verdict.simulated import speaking
from debates.verdict.simulated.case import MarketingCase
from debates.verdict.simulated.flight import flight_of

LISTED_IDEA = re.compile(r"^(?:IDEA \d+|Rank \d+ \(.*?\))\. (.*)$", re.MULTILINE)
LIKED_FROM = 7
USUAL_SCORE = 6  # from a seat of the agency's own
FIRST_REVIEW = timedelta(weeks=4)


def prose(name: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(f"{name}.toml"))


def reply_to(step: list[str], record: Record) -> Reply:
    case = MarketingCase(record)
    case.script.call("target", case.goal.count)
    case.script.learn({"called": {key: idea["name"] for key, idea in prose("ideas").items()}})
    ranked = LISTED_IDEA.findall(record.block("ranking"))
    case.script.learn(dict(zip(("first", "second"), ranked, strict=False)))
    match step:
        case ["round", number, seat] if number.isdecimal() and seat in SEATS:
            return speaking.turn(case, prose("turns"), int(number), seat)
        case ["audit"]:
            flags = speaking.audit(case, prose("parts")["flags"]).flags
            count = case.pick("ideas", range(FEWEST_IDEAS, MOST_IDEAS + 1))
            ideas = list(map(case.script.say_fields, prose("ideas").values()))
            return AuditAndShortlist.model_validate({"flags": flags, "ideas": ideas[:count]})
        case ["score", seat]:
            return _scorecard(case, seat, LISTED_IDEA.findall(record.block("ideas")))
        case ["decision"]:
            return _decision(case, ranked[0])
        case ["section", "idea", rank]:
            return Treatment[str].model_validate(_idea(case, ranked[int(rank) - 1]))
        case ["section", name]:
            speaking.learn_days(case, flight_of(record).starts)
            return speaking.lists(case, name, prose("parts"))
    return None


def _idea(case: MarketingCase, name: str) -> dict[str, Any]:
    """A name that it did not give is taken for its first idea."""
    ideas = list(map(case.script.say_fields, prose("ideas").values()))
    return next((idea for idea in ideas if idea["name"] == name), ideas[0])


def _scorecard(case: MarketingCase, seat: str, names: list[str]) -> str:
    marks = {name: _mark(case, seat, name) for name in names}
    ranked = sorted(names, key=lambda name: marks[name][0])
    explained = names if seat == SKEPTIC else (ranked[0], ranked[-1])
    return "\n".join(
        f"IDEA {number} ({name}): {out_of_ten(score)}." + f" {comment}" * (name in explained)
        for number, (name, (score, comment)) in enumerate(marks.items(), 1)
    )


def _mark(case: MarketingCase, seat: str, name: str) -> tuple[int, str]:
    idea = _idea(case, name)
    mood = case.pick(name, (-1, 0, 0, 1)) + case.pick(f"{seat} {name}", (-1, 0, 0, 1))
    score = min(max(idea["scores"].get(seat, USUAL_SCORE) + mood, LOWEST), HIGHEST)
    comment = "objection" if seat == SKEPTIC else "liked" if score >= LIKED_FROM else "doubted"
    return score, idea[comment]


def _decision(case: MarketingCase, first: str) -> Decision[str]:
    words, flight = prose("parts"), flight_of(case.record)
    case.script.learn(
        {"because": _idea(case, first)["because"], "target_id": case.script.refs.get("target", "")}
    )
    return Decision[str].model_validate(
        case.script.say_fields(words["decision"])
        | {
            "kpis": speaking.kpis(case, words["kpis"], flight.starts + FIRST_REVIEW, flight.ends),
            "dissent": speaking.dissent(case),
            "confidence": case.pick("confidence", range(56, 70)),
        }
    )
