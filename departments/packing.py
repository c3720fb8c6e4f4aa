"""Closing the run. Whatever is still at fault is withheld, and left open for a person."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from debates.delivering import told_blocks
from departments.agents import AGENTS, REVIEWER, THIRTEEN
from departments.claims import Restrictions
from departments.costs import Spend, spend_by_department
from departments.findings import CODE, Finding
from departments.firm import Firm
from departments.objections import still_stands
from departments.package import PACKAGE, OpenPoint, Package
from departments.public_copy import SLOT
from departments.records import package_of
from departments.registering import Registrar
from departments.rows import store_restrictions
from exports.document import Block, Heading, Paragraph, Table, row
from prose.segments import Prose
from provenance.scribe import Scribe
from runs.costs import dollars

GRAVEST_FIRST = ("internal", "claim", "quality")


async def pack(firm: Firm) -> Package:
    room = firm.room

    async def close() -> tuple[Package, Restrictions]:
        scribe = Scribe(room.register, firm.voice)
        registrar = Registrar(firm, scribe, CODE)
        earlier = await firm.run.transact(package_of)
        last_point = earlier.last_point if earlier else 0
        refs = (f"R{number}" for number in count(last_point + 1))
        points = [_point(next(refs), finding, registrar) for finding in _open_findings(firm)]
        conditions = firm.works[REVIEWER.key].conditions
        points += (OpenPoint(ref=next(refs), finding=None, quote=Prose.of(), reason=c) for c in conditions)
        package = Package(
            day=room.today,
            language=firm.say.language,
            phrases=dict(firm.say.phrases),
            budgets=room.budgets,
            works={agent.key: firm.works[agent.key] for agent in THIRTEEN},
            registers=registrar.registers,
            points=points,
            last_point=last_point + len(points),
            about=list(_about(firm, await firm.run.transact(spend_by_department))),
        )
        return package, registrar.added

    package, _ = await firm.desk.step(
        PACKAGE,
        tuple[Package, Restrictions],
        close,
        inputs=firm.take,
        store=lambda run, closed: store_restrictions(room.register, run, closed[1]),
    )
    return package


def _open_findings(firm: Firm) -> list[Finding]:
    """An adversary's last word on quality stands. Its objection to a claim stands as long as the words do."""
    works, copy = firm.works, firm.copy()
    last_words = [f for f in firm.objections() if any(o.reason == f.reason for o in works[f.by].objections)]
    objections = last_words + firm.claims_objected_to()
    findings = [finding for finding in objections if still_stands(finding, works, copy, firm.room.register)]
    refused = (f for r in firm.reviews if r.kind == "bounce" and not r.granted for f in r.findings)
    findings += (finding for finding in refused if finding.by != CODE)  # nothing has been revised since
    findings += firm.found_by_code(THIRTEEN)
    # Striking words out brings their neighbours together, so what would be left is checked too.
    struck: dict[str, str] = {}
    while at_fault := {s: "" for finding in findings for s in finding.sentences if s not in struck}:
        struck |= at_fault
        findings += firm.found_by_code(THIRTEEN, replace(copy, withheld=struck))
    once: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda finding: GRAVEST_FIRST.index(finding.about)):
        once.setdefault(tuple(finding.sentences) or finding.quote or finding.reason, finding)
    return list(once.values())


def _point(ref: str, finding: Finding, registrar: Registrar) -> OpenPoint:
    quote, reason = registrar.scribe.prose(finding.quote), registrar.scribe.prose(finding.reason)
    claim = None
    if finding.is_public_claim:
        slot = SLOT.fullmatch(" ".join(finding.sentences))
        claim = slot[1] if slot and slot[1].startswith("K") else registrar.hold(finding, quote)
    return OpenPoint(ref=ref, finding=finding, quote=quote, reason=reason, claim=claim)


def _about(firm: Firm, spent: list[Spend]) -> Iterator[Block]:
    say = firm.say
    yield Paragraph(text=say("method"))
    yield Table(
        headers=row(*map(say, ("department", "agents", "time", "cost"))),
        rows=[
            row(
                say(spend.department),
                "\n".join(
                    f"{a.name} ({firm.room.model_of(a.key).name})"
                    for a in THIRTEEN
                    if a.department == spend.department
                ),
                f"{spend.seconds:.0f} s",
                dollars(spend.cost_usd),
            )
            for spend in spent
        ],
    )
    if requests := [review for review in firm.reviews if review.findings]:
        yield Heading(text=say("sent_back"))
        yield Table(
            headers=row(*map(say, ("request", "raised_by_whom", "outcome"))),
            rows=[
                row(
                    say(review.kind, agent=AGENTS[review.target].name if review.target in AGENTS else ""),
                    ", ".join(dict.fromkeys(_name(firm, finding.by) for finding in review.findings)),
                    say("granted" if review.granted else "past_bounds"),
                )
                for review in requests
            ],
        )
    yield from told_blocks(firm.room)


def _name(firm: Firm, by: str) -> str:
    return firm.say.phrases[CODE] if by == CODE else AGENTS[by].name
