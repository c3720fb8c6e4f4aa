"""The deck's slides as Markdown that Gamma imports, a card for each."""

from collections.abc import Iterator, Mapping

from exports import document as tree
from exports.editions import Edition, wording_of
from exports.look import Look
from exports.markdown import MarkdownWriter
from exports.office.labels import notice_labels
from exports.slides.plan import plan
from exports.slides.room import own_room
from exports.slides.slide import Contents, Cover, Grid, Point, Points, Slide, Statement
from prose.segments import Prose

BETWEEN_CARDS = "\n\n---\n\n"


def render(edition: Edition, _: Look) -> bytes:
    words = wording_of(edition).phrases
    slides = plan(edition, words, own_room(edition.sheet))
    cards = ("\n\n".join(filter(None, _card(slide, edition, words))) for slide in slides)
    return (BETWEEN_CARDS.join(cards) + "\n").encode()


def _card(slide: Slide, edition: Edition, words: Mapping[str, str]) -> Iterator[str]:
    writer = MarkdownWriter(edition)
    level = "#" if isinstance(slide.body, Cover | Statement) else "##"
    yield f"{level} {writer.line(slide.title)}"
    labels = notice_labels(edition, words).values()
    if caption := Prose.joined(" · ", [slide.caption, slide.sequel, *labels]):
        yield f"*{writer.line(caption)}*"
    yield writer.text(slide.lede)
    yield from (shown := list(map(writer.block, _blocks(slide, edition, words))))
    said = "\n".join([writer.line(slide.title), writer.text(slide.lede), *shown])
    # A card has no notes, so what it has not said in full is folded beneath it.
    if unsaid := [block for block in slide.notes if writer.block(block) not in said]:
        yield writer.block(tree.Fold(summary=Prose.of(words["speaker_notes"]), blocks=unsaid))


def _blocks(slide: Slide, edition: Edition, words: Mapping[str, str]) -> Iterator[tree.Block]:
    match body := slide.body:
        case Cover():
            yield tree.Paragraph(text=body.subtitle)
            yield from (tree.Quote(text=notice) for notice in body.notices)
        case Contents():
            yield tree.Items(items=[tree.Paragraph(text=title) for title, _ in body.entries])
            if key := [tree.row(sign, meaning) for sign, meaning in body.key_to_marks.items()]:
                yield tree.Table(headers=tree.row(words["mark"], words["meaning"]), rows=key)
        case Points():
            yield from _points(body, edition)
        case Grid():
            rows, total = ([row.cells for row in body.rows if row.is_total is kind] for kind in (False, True))
            yield tree.Table(headers=body.headers, rows=rows, total=next(iter(total), None))
        case Statement():
            pass
        case _:
            yield _as_table(body, words)


def _points(body: Points, edition: Edition) -> Iterator[tree.Block]:
    def paragraph(point: Point) -> tree.Paragraph:
        text = Prose.of(edition.original.spell(point.text)) if point.is_quoted else point.text
        return tree.Paragraph(lead=point.head, text=text)

    paragraphs = list(map(paragraph, body.points))
    if body.style == "plain":
        yield from paragraphs
    elif body.style == "columns":
        for each in paragraphs:
            yield from (tree.Heading(text=each.lead or Prose.of()), tree.Paragraph(text=each.text))
    else:
        yield tree.Items(items=paragraphs, ordered=body.style == "numbers" and body.first_number == 1)
    if figures := body.headlines:
        yield tree.Table(headers=[f.label for f in figures], rows=[tree.row(*(f.value for f in figures))])


def _as_table(chart: tree.Chart, words: Mapping[str, str]) -> tree.Table:
    """Gamma turns a table into a chart on request."""
    match chart:
        case tree.Flighting():
            headers = tree.row("", *(period.name for period in chart.periods))
            rows = [
                tree.row(f.label, *(amount or tree.NOTHING for amount in f.amounts)) for f in chart.flights
            ]
        case tree.Tornado():
            headers = tree.row(words["statement"], words["low_end"], words["high_end"])
            rows = [tree.row(swing.statement, swing.at_low, swing.at_high) for swing in chart.swings]
        case tree.Shares():
            headers = tree.row("", words["value"], "%")
            rows = [tree.row(part.label, part.value, part.share) for part in chart.parts]
        case tree.Funnel():
            headers = tree.row("", words["value"], "%")
            rows = [tree.row(stage.label, stage.value, stage.rate or "") for stage in chart.stages]
        case tree.Bars():
            headers, rows = (
                tree.row("", words["value"]),
                [tree.row(bar.label, bar.value) for bar in chart.bars],
            )
    return tree.Table(headers=headers, rows=rows)
