"""Rejections with teeth, and the bounds on them: one retry for each agent, and one bounce."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from debates.seats import seat_called
from departments.agents import AGENTS, ART, CONCEPT, COPY, CREATIVE, DRAFTER, REVIEWER, Agent
from departments.building import keep, write_heads
from departments.entering import Entered
from departments.findings import Finding
from departments.firm import Firm
from departments.heads import Objection
from departments.objections import pinned
from departments.reviews import Review, review_of
from departments.revising import revise
from departments.rows import store_review
from departments.showing import bodies_for, head_of, listed
from departments.work import Work

REDONE_ON_A_BOUNCE = (CONCEPT, COPY, DRAFTER)


async def answer_to(firm: Firm, adversary: Agent) -> Entered:
    """Each pass spends at least one agent's only retry, so this ends however the adversary behaves."""
    while True:
        ruling, findings = await _rule(firm, adversary)
        if not await _reject(firm, findings, [AGENTS[key] for key in adversary.needs]):
            break
    if not findings:
        await _approve(firm, ruling)
    return ruling


async def answer_to_code(firm: Firm, agent: Agent) -> None:
    while await _reject(firm, await _check(firm, agent, [agent]), [agent]):
        pass


async def review_package(firm: Firm) -> Entered:
    """The critique stands through a bounce. So does Art, unless a finding is in its own words."""
    for attempt in count():
        ruling, findings = await _rule(firm, REVIEWER)
        granted = attempt == 0 and any(finding.quote for finding in findings)
        if findings:
            await log(firm, review_of("bounce", CREATIVE, findings, granted))
        if not granted:
            break
        quoted = [finding for finding in findings if finding.quote]
        redone = [*REDONE_ON_A_BOUNCE, *[ART] * any(finding.target == ART.key for finding in quoted)]
        await revise(firm, redone, quoted, must=redone)
    if not findings:
        await _approve(firm, ruling)
    return ruling


async def log(firm: Firm, review: Review) -> None:
    firm.reviews.append(review)
    await firm.run.once(firm.key("review", len(firm.reviews)), partial(store_review, review, firm.take))


async def _reject(firm: Firm, findings: Sequence[Finding], among: Sequence[Agent]) -> bool:
    """Whether any work was done again. A request past the bounds is logged all the same."""
    retried = {review.target for review in firm.reviews if review.kind == "reject" and review.granted}
    targets = []
    for agent in among:
        if own := [finding for finding in findings if finding.target == agent.key]:
            granted = agent.key not in retried and any(finding.quote for finding in own)
            await log(firm, review_of("reject", agent.key, own, granted))
            targets += [agent] * granted
    await revise(firm, among, [finding for finding in findings if finding.quote], must=targets)
    return bool(targets)


async def _approve(firm: Firm, ruling: Entered) -> None:
    by, reason = AGENTS[ruling.work.agent], firm.room.register.spell(ruling.summary)
    await log(
        firm,
        Review(kind="approval", by=by.key, target=by.department, granted=True, findings=[], reason=reason),
    )


async def _check(firm: Firm, before: Agent, agents: Sequence[Agent]) -> list[Finding]:
    """A step, so that a resume or a rerun retraces this run's path even if the rules have since changed."""

    async def check() -> list[Finding]:
        return firm.found_by_code(agents)

    return await firm.run.step(firm.key("check", before.key, firm.next_version(before)), list[Finding], check)


async def _rule(firm: Firm, adversary: Agent) -> tuple[Entered, list[Finding]]:
    """Code goes first, and the adversary is told what it found, so as to look for what it cannot."""
    with_lines = [CONCEPT] * (adversary is REVIEWER) + [AGENTS[key] for key in adversary.needs]
    by_code, pin = await _check(firm, adversary, with_lines), partial(_pin, firm, adversary, with_lines)
    earlier = [finding for finding in firm.objections() if finding.by == adversary.key]
    shown = [*bodies_for(firm, adversary, earlier), listed("found_by_code", by_code)]
    if last := firm.works.get(adversary.key):
        shown += [head_of(firm, last), listed("your_earlier_findings", earlier)]
        shown.append(firm.run.words("ruling_again", key=adversary.key))

    def misquotes(work: Work) -> list[str]:
        names = ", ".join(AGENTS[key].name for key in adversary.needs)
        return [
            f"findings: {objection.quote!r} is not word for word in the work of {objection.target}. "
            f"Quote exactly, and name one of: {names}."
            for objection in work.objections
            if not pin(objection).quote
        ]

    (ruling,) = await write_heads(firm, [adversary], shown, misquotes)
    await keep(firm, ruling.work)
    return ruling, [*by_code, *map(pin, ruling.work.objections)]


def _pin(firm: Firm, adversary: Agent, among: Sequence[Agent], objection: Objection) -> Finding:
    target = seat_called(objection.target, {agent.key: agent.name for agent in among}) or adversary.needs[-1]
    works = [firm.works[target], *(firm.works[agent.key] for agent in among if agent.key != target)]
    return pinned(adversary.key, objection, works, firm.copy(), firm.room.register)
