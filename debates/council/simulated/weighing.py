"""The simulated assessors, referees and judge."""

import re

from debates.council.assessing import AssessmentReply
from debates.council.gate import GateReply
from debates.council.judging import GRAVEST, JudgeReply
from debates.council.opposing import OppositionReply
from debates.council.pitch import NEITHER, PROVEN
from debates.council.simulated.case import Case, words
from debates.council.verdicts import PASS
from prose.sentences import SENTENCE_END

MEASURED = re.compile(r"(?i)\b(?:pilot|test|trial)\b.*\b(?:brought|produced|won|sold|converted)\b.*\d")
GRAVEST_RAISERS = (
    "gate/claims",
    "devils_advocate/1",
    "funnel_engineer",
    "media_buyer",
    "devils_advocate/2",
    "",
)
CURABLE = ("gate/claims", "media_buyer", "devils_advocate/1")


def assessment(case: Case, seat: str) -> AssessmentReply:
    prose = words("weighing")["assessors"]
    own = prose.get(seat, prose["guest"])
    opinions = []
    for proposal in case.files:
        stalls = seat == "media_buyer" and not case.delivers(proposal)
        opinion = case.script(proposal).say_fields(own["stalls" if stalls else proposal])
        opinions.append(opinion | {"proposal": proposal, "to_confirm": own["to_confirm"]})
    backs = own["leans"] if own["leans"] in case.files else case.favourite()
    summary = case.script(backs).say(own["summary"] if backs != NEITHER else prose["backs_none"])
    return AssessmentReply(opinions=opinions, backs=backs, summary=summary, confidence=own["confidence"])


def gate(case: Case, proposal: str) -> GateReply:
    prose = words("weighing")["gate"]
    points = {
        point: {"point": point, "reason": reason, "verdict": PASS, "quote": "", "remedy": ""}
        for point, reason in prose["passes"].items()
    }
    proposed = case.files[proposal].partition("\nflight: ")[0]
    points |= {fault["point"]: fault for fault in prose["faults"] if fault["quote"] in proposed}
    return GateReply.model_validate({"points": list(points.values())})


def opposition(case: Case) -> OppositionReply:
    prose, record = words("weighing")["advocate"], case.record
    objections = [
        case.script(proposal).say_fields(objection) | {"proposal": proposal}
        for proposal in case.files
        for objection in prose[proposal]
    ]
    wishes = (record.budget.text, record.settled["objective"])
    sentences = SENTENCE_END.split(re.sub(r"(?<=\S)\n(?=\S)", " ", record.brief))
    evidence = [s for s in sentences if MEASURED.search(s) and not any(wish in s for wish in wishes)][:1]
    backs = PROVEN if evidence and case.favourite() == PROVEN else NEITHER
    script = case.script(next(iter(case.files)))
    stand = script.say_fields(prose["opposes" if backs == NEITHER else "turned"])
    return OppositionReply(objections=objections, evidence=evidence, backs=backs, **stand)


def case_for(case: Case, side: str, speaker: str) -> str:
    subject = case.favourite() if case.favourite() != NEITHER else next(iter(case.files))
    return f"SIDE: {side}\n" + case.script(subject).say(words("weighing")["swap"][side][speaker])


def judgement(case: Case) -> JudgeReply:
    prose, choice = words("weighing")["judge"], case.favourite()
    subject = choice if choice != NEITHER else next(iter(case.files))
    file, script = case.files[subject], case.script(subject)
    if choice == NEITHER:
        reasons = prose["vetoed" if "Gate: VETO" in file else "stalls"]
    else:
        short = bool(re.search("NOT MET: .* meets the target", file))
        reasons = [prose[choice], *[prose["short"]] * short, prose["exit"]]
    raised = re.findall(r"^Risk (\S+) ", file, re.MULTILINE)
    raisers = GRAVEST_RAISERS[choice != NEITHER :]  # a fault that will be fixed is no grave risk
    risks = dict.fromkeys(risk for raiser in raisers for risk in raised if risk.endswith(raiser))
    return JudgeReply(
        reasons=script.say_all(reasons),
        proposal=choice,
        risks=list(risks)[:GRAVEST],
        would_go=[risk for risk in risks if choice == NEITHER and risk.endswith(CURABLE)],
        confidence=66,
    )
