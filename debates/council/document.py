"""How a ruling becomes a document."""

from collections.abc import Iterator

from debates.council.card_blocks import card_blocks
from debates.council.council import Council
from debates.council.gate import in_quotes
from debates.council.proposing import Proposal
from debates.council.ruling_blocks import cautions, name_of, ruling_blocks
from debates.council.seats import JUDGE
from debates.council.side_swap import KILL, SHIP
from debates.council.verdicts import POINTS
from debates.delivering import bullets, debate_document, section, told_blocks
from exports.document import (
    Block,
    Checks,
    Document,
    Heading,
    Items,
    Labelled,
    Notice,
    Paragraph,
    Quote,
    Table,
    row,
    stacked,
)
from prose.segments import Part, Prose

HEADLINES = ("conversions", "cpa", "mer")


def council_document(council: Council) -> Document:
    panel, chosen, say = council.panel, council.chosen, council.panel.say
    sections = [
        section(say, "verdict", ruling_blocks(council)),
        section(say, "card", card_blocks(say, chosen, council.fixes) if chosen else ()),
        section(say, "next_steps", _next_steps(council)),
        section(say, "proposals", _proposals(council)),
        section(say, "gate", [_gates(council)]),
        section(say, "argument", _argument(council)),
        section(say, "brief", list(told_blocks(panel))[1:]),  # its heading is the section's
    ]
    headlines = [
        Labelled(label=say(f"expected_{key}"), value=getattr(chosen.costing, key))
        for key in HEADLINES
        if chosen
    ]
    return debate_document(
        panel,
        Prose.of(council.ruling.word, ": ", chosen.pitch.name if chosen else say("hold_title")),
        sections,
        judge=JUDGE.key,
        notices=[Notice(kind="caution", text=text) for text in cautions(council)],
        headlines=headlines,
    )


def _next_steps(council: Council) -> Iterator[Block]:
    say = council.panel.say
    yield from (Heading(text=say("to_do")), bullets(council.to_do(), ordered=True))
    yield Heading(text=say("to_confirm"))
    yield Items(items=[Paragraph(lead=Prose.of(q.who, ":"), text=q.what) for q in council.to_confirm()])


def _headers(council: Council, first: str) -> list[Prose]:
    say = council.panel.say
    return row(say(first), *(Prose.of(say(key), ": ", p.pitch.name) for key, p in council.proposals.items()))


def _proposals(council: Council) -> Iterator[Block]:
    say, proposals = council.panel.say, council.proposals.values()

    def assessed(seat: int, proposal: Proposal) -> Part:
        opinion = council.assessments[seat].shape.opinions[proposal.id]
        return stacked(say(opinion.verdict), opinion.finding)

    yield Table(
        headers=_headers(council, "point"),
        rows=[
            *(row(say(key), *(getattr(p.pitch, key) for p in proposals)) for key in ("play", "why")),
            row(say("spend"), *(p.costing.spend for p in proposals)),
            *(
                row(say(f"expected_{key}"), *(getattr(p.costing, key) for p in proposals))
                for key in HEADLINES
            ),
            *(row(t.name, *(assessed(n, p) for p in proposals)) for n, t in enumerate(council.assessments)),
        ],
    )
    for proposal in proposals:
        if proposal is not council.chosen:
            yield Heading(text=say("arithmetic_of", name=name_of(council, proposal.id)))
            yield Checks(checks=[*proposal.delivery, *proposal.returns])


def _gates(council: Council) -> Table:
    say = council.panel.say

    def cell(proposal: str, place: int) -> Prose:
        if proposal not in council.gates:
            return say("no_answer")
        finding = council.gates[proposal].findings[place]
        return stacked(finding.verdict, in_quotes(finding.quote), finding.reason)

    verdicts = (
        council.gates[p].verdict if p in council.gates else say("no_answer") for p in council.proposals
    )
    return Table(
        headers=_headers(council, "point"),
        rows=[
            row(say(f"point_{point}"), *(cell(proposal, place) for proposal in council.proposals))
            for place, point in enumerate(POINTS)
        ],
        total=row(say("worst_point"), *verdicts),
    )


def _argument(council: Council) -> Iterator[Block]:
    say, turn = council.panel.say, council.opposition
    yield Quote(text=turn.position, by=Prose.of(turn.name))
    if turn.shape.evidence:
        yield Paragraph(lead=Prose.of(say("turned_by"), ":"), text=Prose.joined("; ", turn.shape.evidence))
    else:
        yield Paragraph(lead=Prose.of(say("would_turn"), ":"), text=turn.shape.would_turn)
    if council.cases:
        cases = {(case.name, case.shape): case.position for case in council.cases}
        yield from (Heading(text=say("both_sides")), Paragraph(text=say("both_sides_intro")))
        yield Table(
            headers=row(say("argued_by"), say(KILL), say(SHIP)),
            rows=[row(name, cases[name, KILL], cases[name, SHIP]) for name, side in cases if side == KILL],
        )
