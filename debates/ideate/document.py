"""How an ideation becomes a document."""

from collections.abc import Iterator

from babel.numbers import format_decimal

from debates.delivering import debate_document, gap, section, told_blocks
from debates.ideate.ideation import Ideation
from debates.ideate.ranking import Standing
from debates.ideate.scorecards import HIGHEST, LOWEST, out_of_ten
from debates.ideate.writing import part_for
from debates.seats import AUDITOR, SKEPTIC
from debates.verdict.blocks import the_call, what_follows
from exports.document import Block, Document, Heading, Paragraph, Quote, Section, Table, row, stacked
from exports.wording import Wording
from prose.numerals import locale_for
from prose.segments import Prose


def ideation_sections(ideation: Ideation) -> list[Section]:
    panel, say = ideation.panel, ideation.panel.say
    return [
        section(say, "verdict", _verdict(ideation)),
        *(
            Section(key=f"idea_{s.rank}", title=s.idea.name, blocks=list(_idea(ideation, s)), number=s.rank)
            for s in ideation.ranking
        ),
        section(say, "scores", _scores(ideation)),
        section(say, "register", []),
        section(say, "method", told_blocks(panel)),
    ]


def ideation_document(ideation: Ideation) -> Document:
    return debate_document(
        ideation.panel,
        ideation.decided.decision.title,
        ideation_sections(ideation),
        judge=AUDITOR.key,
        flags=ideation.flags,
        gaps=dict.fromkeys(part.partition(".")[0] for part in ideation.written.gaps),
    )


def _verdict(ideation: Ideation) -> Iterator[Block]:
    panel, say, ranking = ideation.panel, ideation.panel.say, ideation.ranking
    yield the_call(say, ideation.decided)
    if (lead := ranking[ideation.decided.decision.lead_with - 1]).rank > 1:
        yield Paragraph(text=say("not_the_first", lead=lead.idea.name, first=ranking[0].idea.name))
    yield Heading(text=say("ranking"))
    yield Table(
        headers=row(*map(say, ("idea", "gist", "mean", "spread"))),
        rows=[row(_ranked_name(s), s.idea.gist, _mean(say, s), _spread(say, s)) for s in ranking],
    )
    yield from what_follows(panel, ideation.decided, ideation.written)


def _idea(ideation: Ideation, standing: Standing) -> Iterator[Block]:
    panel, say = ideation.panel, ideation.panel.say
    yield from (Quote(text=standing.idea.line), Paragraph(text=standing.idea.gist))
    treatment = ideation.written.sections.get(part_for(standing))
    if treatment is None:
        yield gap(say)
    yield from (Paragraph(lead=Prose.of(say(key), "."), text=text) for key, text in treatment or ())
    yield Heading(text=say("objection"))
    yield Quote(text=standing.objection, by=Prose.of(panel.names[SKEPTIC]))


def _scores(ideation: Ideation) -> Iterator[Block]:
    panel, say, ranking = ideation.panel, ideation.panel.say, ideation.ranking

    def given(standing: Standing, seat: str) -> Prose:
        mark = standing.marks.get(seat)
        return Prose.of(out_of_ten(mark.score)) if mark else say("no_score")

    yield Paragraph(text=say("how_scored", lowest=out_of_ten(LOWEST), highest=out_of_ten(HIGHEST)))
    # The mean has no column: with one, the usual six seats are too many for a grid on a laptop.
    titles = (stacked(_ranked_name(s), Prose.of(say("mean"), " ", _mean(say, s))) for s in ranking)
    yield Table(
        headers=row(say("idea"), *panel.roster_names.values()),
        rows=[
            row(title, *(given(standing, seat) for seat in panel.roster))
            for title, standing in zip(titles, ranking, strict=True)
        ],
    )


def _ranked_name(standing: Standing) -> Prose:
    return Prose.of(f"{standing.rank}. ", standing.idea.name)


def _mean(say: Wording, standing: Standing) -> str:
    return out_of_ten(format_decimal(standing.mean, "0.0", locale_for(say.language)))


def _spread(say: Wording, standing: Standing) -> Prose:
    return say("range_from_to", low=out_of_ten(min(standing.scores)), high=out_of_ten(max(standing.scores)))
