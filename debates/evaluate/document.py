"""How an evaluation becomes a document."""

from collections.abc import Iterable, Iterator, Sequence

from debates.delivering import debate_document, gap, section, told_blocks
from debates.evaluate.deciding import Decided
from debates.evaluate.evaluation import Evaluation
from debates.evaluate.present import LineNow
from debates.evaluate.writing import ASPECTS, Aspect
from debates.seats import AUDITOR
from debates.verdict.blocks import the_call, what_follows
from debates.verdict.outcome import rests_on_blocks
from exports.document import (
    NOTHING,
    Bars,
    Block,
    Check,
    Checks,
    Document,
    Funnel,
    Heading,
    Items,
    Labelled,
    Paragraph,
    Quote,
    Section,
    Stage,
    Table,
    row,
    stacked,
)
from exports.register_blocks import check_first_blocks
from exports.wording import Wording
from prose.segments import Part, Prose


def evaluation_sections(evaluation: Evaluation) -> list[Section]:
    panel, decided, written = evaluation.panel, evaluation.decided, evaluation.written
    say, decision, outcome = panel.say, decided.decision, decided.revision.outcome
    shown: dict[str, Iterable[Block]] = {
        "positioning": [Quote(text=decision.positioning)],
        "audience": [Quote(text=decision.audience)],
        "channels": _channels(say, decided),
        "funnel": _funnel(say, decided),
    }
    ranking = check_first_blocks(
        panel.register, evaluation.ranked, outcome.results, outcome.target, decided.results, say
    )
    return [
        section(say, "verdict", _verdict(evaluation)),
        *(
            section(say, name, _aspect(say, written.sections.get(name), shown[name]), number)
            for number, name in enumerate(ASPECTS, 1)
        ),
        section(say, "register", ranking, len(ASPECTS) + 1),
        section(say, "method", told_blocks(panel)),
    ]


def evaluation_document(evaluation: Evaluation) -> Document:
    panel, decided = evaluation.panel, evaluation.decided
    say, outcome = panel.say, decided.revision.outcome
    return debate_document(
        panel,
        decided.decision.title,
        evaluation_sections(evaluation),
        judge=AUDITOR.key,
        flags=evaluation.flags,
        in_force=decided.in_force,
        gaps=evaluation.written.gaps,
        headlines=[
            Labelled(label=say("budget"), value=panel.budget),
            Labelled(label=say("expected", results=decided.results), value=outcome.results),
            Labelled(label=say("target"), value=outcome.target),
            Labelled(label=say("full_cost"), value=decided.revision.cost_per_result),
        ],
    )


def _verdict(evaluation: Evaluation) -> Iterator[Block]:
    panel, decided = evaluation.panel, evaluation.decided
    yield the_call(panel.say, decided)
    yield Checks(checks=list(_checks(panel.say, decided)))
    yield from (Heading(text=panel.say("in_brief")), _in_brief(panel.say, decided))
    yield from rests_on_blocks(panel, evaluation.ranked)
    yield from what_follows(panel, decided, evaluation.written)


def _checks(say: Wording, decided: Decided) -> Iterator[Check]:
    revision, outcome = decided.revision, decided.revision.outcome
    yield outcome.check(say, decided.results)
    if revision.unchanged:
        before = revision.unchanged[-1]
        finding = say("against_unchanged", revised=outcome.results, results=decided.results, unchanged=before)
        finding = Prose.joined(" ", [finding, _uncounted(say, decided)]).or_else(say("no_result"))
        yield Check(
            says=say("check_better"), left=outcome.results, right=before, if_holds=finding, if_fails=finding
        )


def _uncounted(say: Wording, decided: Decided) -> Part:
    """A running channel with no cost per lead counts for nothing today, which flatters a cut to it."""
    lines = zip(decided.decision.lines, decided.present.lines, decided.revision.lines, strict=True)
    channels = [chosen.channel for chosen, now, line in lines if now.running and not line.cost_per_lead]
    return say("uncounted", channels=Prose.joined(", ", channels)) if channels else ""


def _in_brief(say: Wording, decided: Decided) -> Items:
    decision, present, revision = decided.decision, decided.present, decided.revision
    shares = (
        Prose.of(chosen.channel, " ", say("was", new=line.share, old=now.share) if now.share else line.share)
        for chosen, now, line in zip(decision.lines, present.lines, revision.lines, strict=True)
    )
    points = (
        decision.positioning,
        decision.audience,
        Prose.of(Prose.joined("; ", shares), "."),
        decision.funnel,
    )
    return Items(
        items=[
            Paragraph(lead=Prose.of(say(f"section_{name}"), "."), text=point)
            for name, point in zip(ASPECTS, points, strict=True)
        ]
    )


def _aspect(say: Wording, aspect: Aspect[Prose] | None, decided: Iterable[Block]) -> Iterator[Block]:
    """What the chair decided stands even if its writer failed."""
    if aspect is None:
        yield from (Heading(text=say("should_be")), *decided, gap(say))
        return
    yield from (Heading(text=say("now")), Paragraph(text=aspect.now))
    yield from (Heading(text=say("should_be")), *decided, Paragraph(text=aspect.should_be))
    yield from (Heading(text=say("why")), Paragraph(text=aspect.why))


def _channels(say: Wording, decided: Decided) -> Iterator[Block]:
    revision = decided.revision
    lines = list(zip(decided.decision.lines, decided.present.lines, revision.lines, strict=True))
    bars = [Labelled(label=chosen.channel, value=line.amount) for chosen, _, line in lines if chosen.share]
    yield Bars(title=say("spend"), bars=bars)
    yield Table(
        headers=row(
            *map(say, ("channel", "share_now", "share_revised", "cost_per_lead")),
            say("expected", results=decided.decision.leads),
            say("what_changes"),
        ),
        rows=[
            row(
                chosen.channel,
                _now(say, now),
                stacked(line.share, line.amount if chosen.share else None),
                line.cost_per_lead or NOTHING,
                line.leads or NOTHING,
                chosen.change,
            )
            for chosen, now, line in lines
        ],
        total=row(
            say("total"),
            decided.present.spend or "",
            stacked(revision.all_shares, revision.budget),
            "",
            revision.volumes[0],
            "",
        ),
    )
    yield Paragraph(text=say("costs_held"))


def _now(say: Wording, now: LineNow) -> Part:
    if now.share or now.spend:
        return stacked(now.share, now.spend)
    return say("not_stated") if now.running else NOTHING


def _as_a_label(noun: Prose) -> Prose:
    """The chair's nouns are written to stand inside a sentence."""
    first, *rest = noun.segments or [""]
    return Prose.of(first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest)


def _funnel(say: Wording, decided: Decided) -> Iterator[Block]:
    decision, revision = decided.decision, decided.revision
    yield Quote(text=decision.funnel)
    nouns = [decision.leads, *(stage.becomes for stage in decision.stages)]
    columns: dict[str, Sequence[Part]] = {"stage": list(map(_as_a_label, nouns))}
    if decision.stages:
        columns["rate_now"] = [NOTHING, *(rate or say("not_stated") for rate in decided.present.rates)]
        columns["rate_revised"] = [NOTHING, *revision.rates]
    if revision.unchanged:
        columns["volume_unchanged"] = revision.unchanged
    columns["volume_revised"] = revision.volumes
    if decision.stages:
        steps = zip(nouns, revision.volumes, [None, *revision.rates], strict=True)
        stages = [Stage(label=noun, value=volume, rate=rate) for noun, volume, rate in steps]
        yield Funnel(title=say("volume_revised"), stages=stages, target=revision.outcome.target)
    rows = [row(*cells) for cells in zip(*columns.values(), strict=True)]
    yield Table(headers=row(*map(say, columns)), rows=rows)
    if revision.shift_alone:
        yield Paragraph(text=say("shift_alone", value=revision.shift_alone, results=decided.results))
    if not revision.unchanged:
        yield Paragraph(text=say("no_comparison"))
