"""The whole run of slides: a cover, what to know first, the contents, and each section fitted to the room."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from exports.document import Chart, Heading, Paragraph, Section, Shares
from exports.editions import Edition
from exports.office.labels import key_to_marks
from exports.office.plots import key_of
from exports.register_blocks import cited_in
from exports.slides.fitting import fitted_points
from exports.slides.gists import gist
from exports.slides.grids import fitted_grid
from exports.slides.outline import Outliner, name_of
from exports.slides.passages import HEADLINE, LEDE, STATEMENT
from exports.slides.room import Room
from exports.slides.slide import NO_TEXT, Contents, Cover, Grid, Point, Points, Slide, Statement
from prose.segments import Prose

NOTICE_SIZE = 12
FEWEST_FOR_CONTENTS, MOST_IN_CONTENTS = 3, 20  # sections
FEWEST_FOR_A_DIVIDER = 5  # slides in a section
LONGEST_NAME = 60  # characters, in a caption or the contents


def plan(edition: Edition, words: Mapping[str, str], room: Room) -> list[Slide]:
    document, outliner = edition.delivered, Outliner(edition, words)
    opening = [page for slide in _opening(edition, words, room) for page in _fitted(slide, words, room)]
    sections = [_of_section(section, outliner, words, room) for section in document.sections]
    sections = [slides for slides in sections if slides]
    for slides in sections[1:]:
        if len(slides) >= FEWEST_FOR_A_DIVIDER and (section := slides[0].section):
            slides[:0] = _fitted(Slide(name_of(section), Statement(), section=section), words, room)
    if len(sections) >= FEWEST_FOR_CONTENTS:
        contents = Contents(
            [], key_to_marks(edition.sheet, cited_in(edition.sheet, document.sections), words)
        )
        opening.append(Slide(Prose.of(words["contents"]), contents))
        number = len(opening) + 1
        for slides in sections[:MOST_IN_CONTENTS]:
            name = name_of(slides[0].section) if slides[0].section else NO_TEXT
            contents.entries.append((gist(edition.sheet, name, LONGEST_NAME * 2 // 3), number))
            number += len(slides)
    return [*opening, *(slide for slides in sections for slide in slides)]


def _opening(edition: Edition, words: Mapping[str, str], room: Room) -> Iterator[Slide]:
    document, notices = edition.delivered, [notice.text for notice in edition.notices()]
    subtitle, strip = Prose.joined(" · ", [document.subtitle, edition.scenario]), room.notice
    is_short = (
        strip
        and room.height([(Prose.joined("\n", notices), False)], NOTICE_SIZE, strip.width) <= strip.height
    )
    yield Slide(document.title, Cover(gist(edition.sheet, subtitle, HEADLINE), notices if is_short else []))
    if notices and not is_short:
        points = [Point(NO_TEXT, notice, [Paragraph(text=notice)]) for notice in notices]
        yield Slide(Prose.of(words["read_first"]), Points(points, "plain"))


def _of_section(section: Section, outliner: Outliner, words: Mapping[str, str], room: Room) -> list[Slide]:
    slides = outliner.slides(section)
    if slides and len(room.sheet.spell(section.title)) > LONGEST_NAME:
        slides[0].notes.insert(0, Heading(text=section.title))
    return [page for slide in slides for page in _fitted(slide, words, room)]


def _fitted(slide: Slide, words: Mapping[str, str], room: Room) -> list[Slide]:
    sheet, body = room.sheet, slide.body
    title = gist(sheet, slide.title, STATEMENT if isinstance(body, Statement) else HEADLINE)
    caption = gist(sheet, slide.caption, LONGEST_NAME * 3 // 2)
    cut = [full for full, kept in ((slide.title, title), (slide.caption, caption)) if full != kept]
    lede = gist(sheet, slide.lede, LEDE)
    if isinstance(body, Shares):
        title = Prose.of(title, ": ", body.whole)
    elif isinstance(body, Chart) and not set(cited_in(sheet, key := key_of(body, words))) <= set(
        cited_in(sheet, lede)
    ):
        lede = Prose.joined(" ", [lede, key])
    notes = [*(Heading(text=text) for text in cut), *slide.notes]
    slide = replace(slide, title=title, caption=caption, lede=lede, notes=notes)
    if isinstance(body, Points):
        pages = list(fitted_points(slide, body, room))
    elif isinstance(body, Grid) and body.headers:
        pages = list(fitted_grid(slide, body, room))
    else:
        return [] if isinstance(body, Grid) else [slide]
    return [replace(page, sequel=f"{n}/{len(pages)}" if pages[1:] else "") for n, page in enumerate(pages, 1)]
