"""The top of a council's document: what to know first, the ruling, and what would change it."""

from collections.abc import Iterator

from debates.council.costing import kill_checks
from debates.council.council import Council
from debates.council.gate import Finding, in_quotes
from debates.council.proposing import Proposal
from debates.council.verdicts import GO, GO_WITH_FIXES, NO_GO
from debates.delivering import bullets
from exports.document import Block, Callout, Heading, Items, Paragraph, Table, row, stacked
from prose.segments import Prose

RULING_PHRASES = {GO: "go", GO_WITH_FIXES: "go_with_fixes", NO_GO: "no_go"}


def cautions(council: Council) -> Iterator[Prose]:
    say, ruling, chosen = council.panel.say, council.ruling, council.chosen
    for key, proposal in council.proposals.items():
        if key not in council.gates:
            yield say("ungated", name=proposal.pitch.name)
    if ruling.is_split:
        one, other = (name_of(council, reading.choice) for reading in ruling.readings)
        yield say("split", one=one, other=other)
    if chosen:
        yield from _doubts(council, chosen)
    for agreed in council.suspect:
        yield say("suspect", seats=", ".join(agreed.seats), choice=name_of(council, agreed.backs))


def _doubts(council: Council, chosen: Proposal) -> Iterator[Prose]:
    say, sheet = council.panel.say, council.panel.register
    if not chosen.can_deliver(sheet):
        yield say("may_not_deliver")
    if not all(check.holds(sheet) for check in kill_checks(say, chosen.pitch.name, chosen.costing)):
        yield say("fails_own_criteria")
    for turn in council.assessments:
        if (opinion := turn.shape.opinions[chosen.id]).verdict == "blocked":
            yield say("called_blocked", seat=turn.name, finding=opinion.finding)


def name_of(council: Council, choice: str) -> Prose:
    proposal = council.proposals.get(choice)
    return in_quotes(proposal.pitch.name) if proposal else council.panel.say("spending_nothing")


def ruling_blocks(council: Council) -> Iterator[Block]:
    say, ruling, chosen = council.panel.say, council.ruling, council.chosen
    spend = chosen.costing.spend if chosen else council.panel.budget
    call = say(RULING_PHRASES[ruling.word], spend=spend, name=name_of(council, ruling.reading.choice))
    if chosen and chosen.pitch.holds_money_back:
        call = Prose.of(call, " ", say("hold_the_rest", amount=chosen.costing.held_back))
    yield Callout(tone="verdict", paragraphs=[Paragraph(lead=Prose.of(ruling.word, "."), text=call)])
    sure = say("confidence_of", score=str(ruling.reading.confidence))
    yield bullets(ruling.reading.reasons)
    if ruling.reading.named == ruling.reading.choice:  # otherwise its confidence was in another call
        yield Paragraph(text=sure)
    if council.fixes:
        yield Heading(text=say("fixes"))
        yield Items(items=[_fault(fix, fix.remedy) for fix in council.fixes], ordered=True)
    if council.vetoes:
        yield Heading(text=say("vetoes"))
        yield Items(
            items=[_fault(fault, say("vetoed", name=name_of(council, p.id))) for p, fault in council.vetoes]
        )
    if not chosen:
        yield Heading(text=say("way_to_go"))
        yield Paragraph(text=say("came_closest", name=name_of(council, council.in_question.id)))
        yield bullets(council.way_to_go(), ordered=True)
    yield from (Heading(text=say("gravest_risks")), _risks(council))


def _risks(council: Council) -> Table:
    """After a NO-GO nothing runs, so there is nothing to mitigate, and the remedies stand above."""
    say, risks = council.panel.say, council.ruling.reading.risks
    if council.chosen:
        headers = row(*map(say, ("risk", "mitigation", "raised_by_seat")))
        return Table(headers=headers, rows=[row(r.risk, r.remedy, r.raised_by) for r in risks])
    return Table(
        headers=row(say("risk"), say("raised_by_seat")),
        rows=[
            row(r.risk, stacked(r.raised_by, say("about", name=name_of(council, r.proposal)))) for r in risks
        ],
    )


def _fault(fault: Finding, then: Prose) -> Paragraph:
    return Paragraph(lead=Prose.of(in_quotes(fault.quote), ":"), text=Prose.joined(" ", [fault.reason, then]))
