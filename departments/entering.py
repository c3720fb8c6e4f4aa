"""From a head as its agent sent it to work that can be printed, and to rows of the registers."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel

from debates.verdict.shares import exact_shares, parts_of
from departments import heads
from departments.agents import CLERK, Agent, Exposure
from departments.claims import Restrictions
from departments.firm import Firm
from departments.media_split import WORKING_MEDIA
from departments.public_copy import SLOT, public_words
from departments.registering import Registrar
from departments.work import PublicLine, Work
from exports.document import Block, Heading, Items, Paragraph, Table, row
from prose.references import without_figures
from prose.segments import Prose
from prose.units import PERCENT
from provenance.scribe import Scribe
from runs.replies import Unreadable, read_json

Scan = Callable[[str], Prose]
SLOT_AFTER_SLOT = re.compile(rf"(?<=\d\])[ ,]+(?={SLOT.pattern})")


class Entered(BaseModel):
    work: Work
    added: Restrictions
    refusals: list[str]
    summary: Prose = Prose.of()  # an adversary's, for the handoff
    note: Prose = Prose.of()


def scan_for(exposure: Exposure, scribe: Scribe) -> Scan:
    if exposure == "internal":
        return scribe.prose
    if exposure == "directions":  # lines called for together are still lines of their own
        return lambda text: Prose.of(SLOT_AFTER_SLOT.sub("\n", public_words(text)))
    return lambda text: Prose.of(public_words(text))


def enter_head(firm: Firm, agent: Agent, version: int, reply: str, scribe: Scribe) -> Entered:
    head = read_json(agent.head, reply)
    fields: dict[str, Any] = dict(head)
    scribe.assume(fields.get("assumptions", ()))
    registrar = Registrar(firm, scribe, agent.key)
    registrar.restrict(fields.get("internal", ()))
    registrar.propose(fields.get("claims", ()), fields.get("language", ()))
    if agent is CLERK:
        registrar.sweep_brief()
    work = Work(
        agent=agent.key,
        version=version,
        head=[],
        lines=[_line(agent, n, line) for n, line in enumerate(fields.get("lines", ()), 1)],
        objections=fields.get("findings", []),
        conditions=list(map(scribe.prose, fields.get("conditions", ()))),
        verdict=fields.get("verdict"),
    )
    if name := public_words(fields.get("campaign_name", "")):  # it is on every page, so it is copy
        work.lines.append(
            PublicLine(ref=f"{agent.line_letter}0", kind="campaign_name", use=Prose.of(), text=name)
        )
    scan = scan_for(work.head_exposure, scribe)
    handed_on = {name: scan(fields.pop(name)) for name in ("summary", "note") if name in fields}
    if handed_on and not handed_on["summary"]:
        raise Unreadable("summary: it is empty.")
    work.body = [block for name, words in handed_on.items() for block in _blocks(firm, name, words, scan)]
    for name, value in fields.items():
        if isinstance(head, heads.Media) and name == "channels":
            work.head += _media_plan(firm, head, scribe)
        elif name not in head.FOR_CODE:
            work.head += _blocks(firm, name, value, scan)
    return Entered(work=work, added=registrar.added, refusals=registrar.refusals, **handed_on)


def _line(agent: Agent, number: int, line: heads.WrittenLine) -> PublicLine:
    if not (text := public_words(line.text)):
        raise Unreadable(f"lines: number {number} is empty.")
    use = Prose.of(public_words(line.use))
    return PublicLine(ref=f"{agent.line_letter}{number}", kind=line.kind, use=use, text=text)


def _blocks(firm: Firm, name: str, value: Any, scan: Scan) -> Iterator[Block]:
    label = firm.say(f"head_{name}")
    if not value:
        return
    if not isinstance(value, list):
        yield Paragraph(lead=Prose.of(label, ":"), text=value if isinstance(value, Prose) else scan(value))
    elif isinstance(value[0], str):
        yield from (Heading(text=label), Items(items=[Paragraph(text=scan(point)) for point in value]))
    else:
        headers = [firm.say(f"head_{column}") for column in type(value[0]).model_fields]
        yield Table(headers=headers, rows=[[scan(cell) for _, cell in item] for item in value])


def _media_plan(firm: Firm, head: heads.Media, scribe: Scribe) -> Iterator[Block]:
    """Code does the sums. Under a strategy the money is already planned, and no second split is printed."""
    say, register = firm.say, scribe.register
    headers = row(*(say(f"head_{column}") for column in ("channel", "job", "formats")))
    rows = [[scribe.prose(text) for text in (c.channel, c.job, c.formats)] for c in head.channels]
    if not firm.from_strategy:
        money, names = (
            register.currency,
            [without_figures(c.channel, register.language) for c in head.channels],
        )
        part = register.plan(
            head.working_media, PERCENT, "working_media", "working media's share of the budget"
        )
        media = register.derive(f"round({firm.room.budget.figure} * {part.figure})", money, WORKING_MEDIA)
        shares = [
            register.plan(share, PERCENT, f"channels.{n}.share", f"{names[n]}: share of working media")
            for n, share in enumerate(exact_shares([channel.share for channel in head.channels]))
        ]
        formulas = [f"round({media.figure} * {share.figure})" for share in shares]
        amounts = parts_of(register, media.figure, formulas, money, lambda n: f"{names[n]}: spend")
        yield Paragraph(text=say("working_media_is", amount=media, share=part, budget=firm.room.budget))
        headers += row(say("head_share"), say("head_amount"))
        rows = [cells + row(*sums) for cells, *sums in zip(rows, shares, amounts, strict=True)]
    yield Table(headers=headers, rows=rows)
