"""What an agent is shown of the work before its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from departments.agents import AGENTS, CLERK, Agent, upstream
from departments.findings import CODE, Finding
from departments.firm import Firm
from departments.work import Work, as_text
from provenance.figures import Origin
from provenance.listing import listing, with_references
from runs.prompts import Prompt, quoted


def prompt_for(
    firm: Firm,
    agent: Agent,
    name: str,
    /,
    *,
    also: Sequence[str] = (),
    alone: Sequence[str] = (),
    cached: bool = False,
    **values: object,
) -> Prompt:
    """The brief, the registers, the heads that the agent builds on and `also`; then `alone`, and its task.

    Heads come after the registers because they only grow, so that each agent reads the last one's cache.
    """
    sheet = firm.room.register
    earlier = [firm.works[other.key] for other in upstream(agent) if other is not CLERK]
    shared = [
        quoted("assumptions", listing(sheet, [ref for ref in sheet.entries if _is_assumed(firm, ref)])),
        _registers(firm),
        *(head_of(firm, work) for work in earlier),
        *(_quoted_body(firm, firm.works[key]) for key in agent.follows),
        *also,
    ]
    mandate = firm.run.words(f"agents/{agent.key}/mandate")
    prompt = firm.room.prompt(name, cached=cached, also=shared, mandate=mandate, **values)
    return replace(prompt, own="\n\n".join([*alone, prompt.own]))


def _is_assumed(firm: Firm, ref: str) -> bool:
    entry = firm.room.register.entries[ref]
    return entry.origin is not Origin.SUPPLIED and not entry.unsourced


def head_of(firm: Firm, work: Work) -> str:
    sheet = firm.room.register
    lines = [
        f"[{line.ref}] ({line.kind}; {with_references(sheet, line.use)}) {line.text}" for line in work.lines
    ]
    conditions = [f"Condition: {with_references(sheet, condition)}" for condition in work.conditions]
    blocks = work.head if AGENTS[work.agent].parts else work.head + work.body  # an adversary's is its handoff
    return quoted(work.agent, "\n".join([with_references(sheet, as_text(blocks)), "", *lines, *conditions]))


def body_of(firm: Firm, work: Work) -> str:
    """As it would be read, with its ids filled in."""
    return _quoted_body(firm, firm.copy().of(work))


def _quoted_body(firm: Firm, work: Work) -> str:
    return quoted(f"{work.agent}_body", with_references(firm.room.register, as_text(work.body)))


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


def _registers(firm: Firm) -> str:
    sheet, registers = firm.room.register, firm.registers
    lines = [
        f"[{claim.ref}] {claim.source}, {claim.kind}, held: {with_references(sheet, claim.text)}\n"
        f"  Never say: {'; '.join(registers.banned_for(claim.ref)) or 'anything to that effect'}\n"
        f"  Say instead: {' / '.join(registers.substitutes_for(claim.ref)) or '(no substitute)'}"
        for claim in registers.claims
    ]
    return quoted(
        "claims_register", "\n".join([*lines, f"Internal figures: {', '.join(registers.internal)}"])
    )
