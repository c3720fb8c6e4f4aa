"""The whole run of slides: a cover, what to know first, the contents, the story, and its appendix."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from exports.document import Chart, Heading, Paragraph, Section, Shares
from exports.editions import Edition
from exports.office.labels import key_to_marks
from exports.office.plots import key_of
from exports.printing import lines_in
from exports.register_blocks import cited_in
from exports.slides.fitting import fitted_points
from exports.slides.gists import gist
from exports.slides.grids import fitted_grid
from exports.slides.outline import Outliner, name_of
from exports.slides.passages import HEADLINE, LEDE, STATEMENT
from exports.slides.room import Room
from exports.slides.slide import NO_TEXT, Contents, Cover, Grid, Point, Points, Slide, Statement
from exports.slides.story import tightened, with_its_close, with_workings_marked
from prose.segments import Prose

NOTICE_SIZE = 12
FEWEST_FOR_CONTENTS, MOST_IN_CONTENTS = 3, 20  # sections
FEWEST_FOR_AN_APPENDIX = 3  # slides
LONGEST_NAME = 60  # characters, in a caption or the contents


def plan(edition: Edition, words: Mapping[str, str], room: Room) -> list[Slide]:
    document, outliner = edition.delivered, Outliner(edition, words)
    opening = [page for slide in _opening(edition, words, room) for page in _fitted(slide, words, room)]
    outlined = [(section, _of_section(section, outliner, words, room)) for section in document.sections]
    slides = [page for slide in with_workings_marked(outlined) for page in _fitted(slide, words, room)]
    story, workings = ([slide for slide in slides if slide.is_workings is kind] for kind in (False, True))
    if len(workings) < FEWEST_FOR_AN_APPENDIX or not story:
        story, workings = [replace(slide, is_workings=False) for slide in slides], []
    story = with_its_close(story)
    appendix = Slide(Prose.of(words["appendix"]), Statement(), is_workings=True)
    if sum(bool(slides) for _, slides in outlined) >= FEWEST_FOR_CONTENTS:
        entries = _entries(story, len(opening) + 2, room)
        entries += [(appendix.title, len(opening) + len(story) + 2)] * bool(workings)
        key = key_to_marks(edition.sheet, cited_in(edition.sheet, document.sections), words)
        opening.append(Slide(Prose.of(words["contents"]), Contents(entries, key)))
    if len(entries := _entries(workings, len(opening) + len(story) + 2, room)) >= FEWEST_FOR_CONTENTS:
        appendix.body = Contents(entries, {})
    return [*opening, *story, *[appendix] * bool(workings), *workings]


def _entries(slides: list[Slide], first_number: int, room: Room) -> list[tuple[Prose, int]]:
    sections = groupby(enumerate(slides, first_number), lambda pair: pair[1].section)
    return [
        (gist(room.sheet, name_of(section), LONGEST_NAME * 2 // 3), next(members)[0])
        for section, members in sections
        if section
    ][:MOST_IN_CONTENTS]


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
    def fits(slide: Slide) -> bool:
        first, *others = _fitted(slide, words, room)
        return not others and isinstance(first.body, Points) and first.body.style == "columns"

    slides = tightened(outliner.slides(section), fits)
    if slides and len(room.sheet.spell(section.title)) > LONGEST_NAME:
        slides[0].notes.insert(0, Heading(text=section.title))
    return slides


def _fitted(slide: Slide, words: Mapping[str, str], room: Room) -> list[Slide]:
    sheet, body = room.sheet, slide.body
    title = gist(sheet, slide.title, STATEMENT if isinstance(body, Statement) else HEADLINE)
    caption = gist(sheet, slide.caption, LONGEST_NAME * 3 // 2)
    cut = [full for full, kept in ((slide.title, title), (slide.caption, caption)) if full != kept]
    lede = gist(sheet, slide.lede, LEDE)
    if isinstance(body, Shares):
        title = Prose.of(title, ": ", body.whole)
    elif isinstance(body, Chart):  # of its key, what the lede has not said
        said = set(cited_in(sheet, lede))
        parts = ((part, set(cited_in(sheet, part))) for part in lines_in(key_of(body, sheet, words), " · "))
        key = Prose.joined(" · ", (part for part, figures in parts if not (figures and figures <= said)))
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
