"""Intake without a model: cues find the words, and what no cue finds is left empty."""

from briefs.fields import CLARIFIED
from briefs.intake import Finding, Findings
from debates.simulated.intake import budgets, places, points
from debates.simulated.intake.cues import Finder
from debates.simulated.intake.layout import labelled
from prose.scanner import scan

READING_WORDS = 12


def findings_in(brief: str) -> Findings:
    passages = brief.split(CLARIFIED)[::-1]  # the latest word first

    def find(field: str, plainly: Finder, loosely: Finder | None = None) -> Finding:
        finders = (lambda text: labelled(field, text), plainly)
        quotes = [finder(text) for text in passages for finder in finders]
        quote = next(filter(None, [*quotes, *(map(loosely, passages) if loosely else ())]), "")
        return Finding(quote=quote, reading=" ".join(quote.split()[:READING_WORDS]))

    market = find("market", places.market, places.any_place)
    amounts = next(filter(None, map(budgets.totals, passages)), [])
    money = [q for text in (*(a.amount for a in amounts), brief) for q in scan(text) if q.kind == "money"]
    local = places.currency_of(market.quote) or places.currency_of(places.any_place(brief))
    return Findings(
        language="en",  # the simulator writes nothing else
        currency=money[0].currencies[0] if money and local not in money[0].currencies else local,
        market=market,
        product=find("product", points.product, points.likely_product),
        audience=find("audience", points.audience),
        objective=find("objective", points.objective, points.lone_goal),
        campaign=find("campaign", points.campaign, points.any_venture),
        budgets=amounts,
    )
