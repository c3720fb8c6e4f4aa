"""Heads and bodies: prepared prose, with what only this brief can supply laid over it."""

import re
from typing import Any

from departments.agents import CLERK, CRITIC, REVIEWER, Agent, Exposure
from departments.heads import Head
from departments.public_copy import SLOT
from departments.simulated.case import HERE, Case, prose
from departments.simulated.planning import Plan
from departments.simulated.registering import clerks_head

MARKUP = re.compile(r"^(?:#+|-) |\*\*|\|")
OUTSTANDING = re.compile(
    r"\b(permit|licen[cs]e)s?\b[^.]{0,60}\b(?:not\b|n['’]t|yet|outstanding|pending|await)"
    r"|\b(?:no|not|awaiting|waiting for|applied for|still need)\b[^.]{0,40}\b(permit|licen[cs]e)s?\b",
    re.IGNORECASE,
)


def head(case: Case, agent: Agent, version: int) -> Head:
    if agent is CLERK:
        return agent.head.model_validate(clerks_head(case))
    plan = Plan(case)
    plan.teach()
    fields = case.said(prose("heads")[agent.key])
    if agent.key == "media":
        fields |= plan.head()
    elif agent is CRITIC and version == 1:
        fields |= _rejection(case)
    elif agent is REVIEWER:
        fields |= _conditions(case)
    for piece in fields.get("pieces", ()):
        piece["carries"] = _with_real_ids(case, piece["carries"])
    return agent.head.model_validate(fields)


def body(case: Case, agent: Agent, number: int) -> str:
    Plan(case).teach()
    written = (HERE / "bodies" / f"{agent.key}_{number}.md").read_text(encoding="utf-8")
    # A paragraph is said whole or not at all, so that none speaks of a channel or claim that is not there.
    text = _with_real_ids(case, "\n".join(case.script.first_of([line]) for line in written.split("\n")))
    return text if agent.exposure == "internal" else _proofread(case, text, agent.exposure)


def _proofread(case: Case, text: str, exposure: Exposure) -> str:
    """A brief can bar any phrase or number, so a paragraph that happens to hold one is left out."""
    checker = case.checker()

    def is_clean(line: str) -> bool:
        return not any(checker.faults(part, exposure) for part in MARKUP.split(SLOT.sub("", line)) if part)

    return "\n".join(filter(is_clean, text.split("\n")))


def _rejection(case: Case) -> dict[str, Any]:
    is_there = case.script.say("$generic") in case.record.block("copy")
    return dict(case.said(prose("heads")["rejection"])) if is_there else {}


def _conditions(case: Case) -> dict[str, Any]:
    if not (paper := OUTSTANDING.search(case.record.brief)):
        return {}
    case.script.learn({"paper": (paper[1] or paper[2]).lower()})
    return dict(case.said(prose("heads")["conditional"]))


def _with_real_ids(case: Case, text: str) -> str:
    """Colleagues may have written fewer lines than the prepared prose calls for."""
    shown = {ref for tag, block in case.record.blocks.items() if tag != "brief" for ref in _ids_given(block)}
    return SLOT.sub(lambda slot: slot[0] * (slot[1] in shown), text)


def _ids_given(block: str) -> list[str]:
    return re.findall(rf"^{SLOT.pattern} ", block, re.MULTILINE)
