"""The campaign as it runs today. A figure is shown only if the client or the agency gave it."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel

from debates.evaluate.decision import Decision
from debates.verdict.shares import ROUNDING_SLACK, WHOLE, shares_of
from prose.references import without_figures
from prose.segments import Cite
from prose.units import PERCENT
from provenance.figures import Origin
from provenance.naming import figure_named
from provenance.scribe import Scribe
from runs.replies import Unreadable


class LineNow(BaseModel):
    running: bool
    spend: Cite | None
    share: Cite | None


class Present(BaseModel):
    lines: list[LineNow]
    rates: list[Cite | None]  # for each step of the funnel
    spend: Cite | None  # in all, if every running line's is known
    is_whole: bool  # the shares account for all the money
    struck_out: list[str]  # what the chair offered as today's figure and the brief does not bear out


def present_campaign(decision: Decision[str], scribe: Scribe) -> Present:
    register, struck_out = scribe.register, []

    def known(name: str, unit: str, where: str) -> Cite | None:
        if not name.strip():
            return None
        try:
            ref = figure_named(scribe, name, unit, where)
            if any(entry.origin is not Origin.SUPPLIED for entry in register.rests_on(ref)):
                raise Unreadable(f"{where} rests on a guess.")
        except Unreadable as fault:
            struck_out.append(f'{fault} Give B or F ids, or "" if the brief does not say.')
            return None
        return Cite(figure=ref)

    lines, running = [], {}
    for index, line in enumerate(decision.lines):
        spend = known(line.spend_now, register.currency, f"lines: {line.channel}: spend_now")
        share = known(line.share_now, PERCENT, f"lines: {line.channel}: share_now")
        lines.append(LineNow(running=line.running or bool(spend or share), spend=spend, share=share))
        if lines[-1].running:
            running[index] = without_figures(line.channel, register.language)
    rates = [known(step.rate_now, PERCENT, f"stages: {step.becomes}: rate_now") for step in decision.stages]
    spent = _imply_shares([lines[index] for index in running], list(running.values()), scribe)
    total = sum((register.measure(n.share.figure).value * WHOLE for n in lines if n.share), Decimal(0))
    if total > WHOLE + ROUNDING_SLACK:
        struck_out.append(
            f"lines: the share_now figures total {total:.0f}%, so they are not shares of one sum."
        )
        lines = [now.model_copy(update={"share": None}) for now in lines]
    is_whole = abs(total - WHOLE) <= ROUNDING_SLACK and all(now.share for now in lines if now.running)
    return Present(lines=lines, rates=rates, spend=spent, is_whole=is_whole, struck_out=struck_out)


def _imply_shares(running: Sequence[LineNow], names: Sequence[str], scribe: Scribe) -> Cite | None:
    """Spends imply shares only if every one is known. Returns their total, which is otherwise unknown."""
    register, spends = scribe.register, [now.spend for now in running if now.spend]
    if not running or len(spends) < len(running):
        return None
    whole = register.derive(" + ".join(s.figure for s in spends), register.currency, "spend now, in all")
    shares = shares_of(register, whole, spends, lambda index: f"{names[index]}: share of spend now")
    for now, share in zip(running, shares, strict=True):
        now.share = share
    return whole
