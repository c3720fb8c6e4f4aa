"""What an agent is shown of the work before its own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from briefs.quotes import find_quote
from departments.agents import AGENTS, CLERK, Agent, upstream
from departments.findings import CODE, Finding
from departments.firm import Firm
from departments.objections import without_layout
from departments.work import Work, as_text
from provenance.listing import with_references
from runs.prompts import Prompt, quoted

SUBSECTION = re.compile(r"\n\n(?=### )")


def prompt_for(
    firm: Firm,
    agent: Agent,
    name: str,
    /,
    *,
    with_own_head: bool = False,
    also: Sequence[str] = (),
    alone: Sequence[str] = (),
    **values: object,
) -> Prompt:
    """The brief, then registers and heads in the order that they came, and `also`; then `alone` and the task.

    That beginning only grows, so every call on one model reads what the calls before it have cached.
    """
    firm.bulletins.catch_up(len(firm.works), firm.room.register, firm.registers)
    wanted = {other.key for other in upstream(agent) if other is not CLERK}
    bodies = _bodies(firm, agent.follows)
    shared = list(firm.bulletins.after[0])
    for place, (key, work) in enumerate(firm.works.items(), 1):
        if AGENTS[key].follows:  # the bodies stay where their first reader cached them
            shared, bodies = [*shared, *bodies], []
        if key in wanted or (with_own_head and key == agent.key):
            shared += [head_of(firm, work), *_bodies(firm, AGENTS[key].hands_on)]
        shared += firm.bulletins.after[place]
    mandate = firm.run.words(f"agents/{agent.key}/mandate")
    shown = [*shared, *bodies, *also]
    prompt = firm.room.prompt(name, cached=True, also=shown, record=None, mandate=mandate, **values)
    return replace(prompt, own="\n\n".join([*alone, prompt.own]))


def head_of(firm: Firm, work: Work) -> str:
    sheet = firm.room.register
    lines = [
        f"[{line.ref}] ({line.kind}; {with_references(sheet, line.use)}) {line.text}" for line in work.lines
    ]
    conditions = [f"Condition: {with_references(sheet, condition)}" for condition in work.conditions]
    blocks = work.head if AGENTS[work.agent].parts else work.head + work.body  # an adversary's is its handoff
    return quoted(work.agent, "\n".join([with_references(sheet, as_text(blocks)), "", *lines, *conditions]))


def bodies_for(firm: Firm, adversary: Agent, earlier: Sequence[Finding]) -> list[str]:
    """Those that it does not follow. Ruling again, it reads what has changed and what it faulted."""
    passed = firm.passed.setdefault(adversary.key, set())
    if not all(finding.quote for finding in earlier):  # what it misquoted may stand anywhere
        passed.clear()
    shown, is_first = [], not passed
    faulted = [without_layout(words) for f in earlier for words in f.shown or [f.quote] if words]

    def is_due(text: str) -> bool:
        read = without_layout(text)
        return text not in passed or any(find_quote(read, words) for words in faulted)

    bodies = {k: SUBSECTION.split(_as_read(firm, k)) for k in adversary.needs if k not in adversary.follows}
    for key, subsections in bodies.items():
        if due := list(filter(is_due, subsections)):
            shown.append(quoted(f"{key}_body" if is_first else f"{key}_to_reread", "\n\n".join(due)))
    passed.update(*bodies.values())
    return shown


def _bodies(firm: Firm, keys: Sequence[str]) -> list[str]:
    return [quoted(f"{key}_body", _as_read(firm, key)) for key in keys]


def _as_read(firm: Firm, key: str) -> str:
    return with_references(firm.room.register, as_text(firm.copy().labelled().of(firm.works[key]).body))


def numbered(firm: Firm, work: Work) -> str:
    sheet, refs = firm.room.register, {line.text: f" {line.ref}" for line in work.lines}
    passages = ((with_references(sheet, prose), seen) for prose, seen in work.passages())
    lines = (f"{n} ({seen}{refs.get(text, '')}): {text}" for n, (text, seen) in enumerate(passages, 1))
    return quoted("your_work", "\n".join(lines))


def listed(tag: str, findings: Iterable[Finding]) -> str:
    def by(finding: Finding) -> str:
        return "Code" if finding.by == CODE else AGENTS[finding.by].name

    lines = [f"{by(f)}, on {AGENTS[f.target].name}: “{f.quote}” {f.reason}" for f in findings]
    return quoted(tag, "\n".join(lines) or "None.")
