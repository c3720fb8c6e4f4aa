"""The campaign card. Every word on it is the chosen proposal's or one of the gate's fixes."""

from collections.abc import Iterator

from debates.council.gate import Finding
from debates.council.pitch import CARD_FIELDS
from debates.council.proposing import Proposal
from exports.document import NOTHING, Bars, Block, Checks, Heading, Labelled, Paragraph, Table, row, stacked
from exports.wording import Wording
from prose.segments import Prose


def card_blocks(say: Wording, proposal: Proposal, fixes: list[Finding]) -> Iterator[Block]:
    pitch, costing = proposal.pitch, proposal.costing
    parts = [row(say(field), _part(say, field, getattr(pitch, field), fixes)) for field in CARD_FIELDS]
    flight = say("range_from_to", low=say.day(pitch.starts), high=say.day(pitch.ends))
    yield Table(headers=row(say("part"), say("to_build")), rows=[*parts, row(say("flight"), flight)])

    yield from (Heading(text=say("money")), _split(say, proposal), _money(say, proposal))
    if pitch.holds_money_back:
        yield Paragraph(text=say("held_back", amount=costing.held_back))

    yield Heading(text=say("kill_criteria"))
    rule = say("kill_rule", date=say.day(pitch.kill_on), ceiling=costing.cpa_ceiling, floor=costing.mer_floor)
    yield from (Paragraph(text=rule), Paragraph(text=say("kill_terms")))

    yield from (Heading(text=say("arithmetic")), Checks(checks=[*proposal.delivery, *proposal.returns]))


def _part(say: Wording, field: str, proposed: Prose, fixes: list[Finding]) -> Prose:
    """A fix comes first, so that nobody builds from the words at fault."""
    if remedies := [say("fix_first", fix=fix.remedy) for fix in fixes if field in fix.fields]:
        return stacked(*remedies, say("as_proposed", words=proposed))
    return proposed


def _split(say: Wording, proposal: Proposal) -> Bars:
    buys = zip(proposal.pitch.placements, proposal.costing.buys, strict=True)
    bars = [Labelled(label=placement.channel, value=buy.amount) for placement, buy in buys]
    production = Labelled(label=say("production"), value=proposal.costing.production)
    return Bars(title=say("spend"), bars=[*bars, production])


def _money(say: Wording, proposal: Proposal) -> Table:
    costing = proposal.costing
    lines = [
        row(
            placement.channel,
            stacked(
                say(f"bid_{placement.bid}", cap=buy.cap or ""),
                say("ad_sets", count=buy.ad_sets) if buy.ad_sets else None,
            ),
            say("event_at", event=placement.event, cost=buy.cost_per_event),
            buy.amount,
            buy.conversions,
        )
        for placement, buy in zip(proposal.pitch.placements, costing.buys, strict=True)
    ]
    return Table(
        headers=row(*map(say, ("channel", "bid", "buys", "spend", "expected_conversions"))),
        rows=[*lines, row(say("production"), NOTHING, NOTHING, costing.production, NOTHING)],
        total=row(say("total"), "", "", costing.spend, costing.conversions),
    )
