"""What is presented, and what is kept at the back for questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exports.document import Cards, Chart, Section, unfolded
from exports.slides.gists import length_of
from exports.slides.slide import NO_TEXT, Grid, Point, Points, Slide, Statement
from prose.segments import Prose

METHOD = "method"  # every format's account of how it worked
THIN = 300  # characters: fewer leave most of a slide empty
MOST_CARDS = 6


def with_workings_marked(sections: Sequence[tuple[Section, list[Slide]]]) -> Iterator[Slide]:
    """The register and all that follows it are workings, but for its pictures."""
    is_past_the_story = False
    for place, (section, slides) in enumerate(sections):
        has_entries = any(isinstance(block, Cards) for block in unfolded(section.blocks))
        is_past_the_story |= place > 0 and (has_entries or section.key == METHOD)
        for slide in slides:
            is_workings = is_past_the_story and not (has_entries and isinstance(slide.body, Chart))
            yield replace(slide, is_workings=slide.is_workings or is_workings)


def with_its_close(story: list[Slide]) -> list[Slide]:
    """A verdict that numbered sections go on to argue ends in a table of what to do, and so should a talk."""
    opening = list(takewhile(lambda slide: slide.section is story[0].section, story))
    if not any(slide.section and slide.section.number for slide in story[len(opening) :]):
        return story
    last = [slide for slide in opening[1:] if slide.title == opening[-1].title]
    if not last or not all(isinstance(slide.body, Grid) for slide in last):
        return story
    own = Section(key="close", title=last[0].title, blocks=[])
    rest = (slide for slide in story if not any(slide is each for each in last))
    return [*rest, *(replace(slide, section=own, caption=NO_TEXT) for slide in last)]


def tightened(slides: Sequence[Slide], fits: Callable[[Slide], bool]) -> list[Slide]:
    """A thin slide is its opening sentence, set large, or joins an overview or a thin neighbour."""
    kept: list[Slide] = []
    for slide in slides:
        if len(slides) == 1 or not _is_thin(slide):
            kept.append(slide)
        elif slide.is_titled_by_a_sentence:
            kept.append(_as_statement(slide))
        else:
            joined = ((place, _joined(host, slide, host is kept[-1])) for place, host in enumerate(kept))
            place, both = next(((p, both) for p, both in joined if both and fits(both)), (len(kept), slide))
            kept[place : place + 1] = [both]
    return kept


def _is_thin(slide: Slide) -> bool:
    body = slide.body
    if not isinstance(body, Points) or body.style == "numbers" or slide.lede or body.headlines:
        return False
    if not slide.caption or any(point.is_quoted or point.url or point.outcome for point in body.points):
        return False
    return sum(length_of(point.head) + length_of(point.text) for point in body.points) < THIN


def _as_statement(slide: Slide) -> Slide:
    """Unless it would take a figure off the slide."""
    card = _as_card(slide)
    if card.text.cited():
        return slide
    return replace(slide, body=Statement(), notes=card.notes)


def _joined(host: Slide, slide: Slide, is_next_to_it: bool) -> Slide | None:
    if host.is_overview and isinstance(host.body, Points) and len(host.body.points) < MOST_CARDS:
        return replace(host, body=replace(host.body, points=[*host.body.points, _as_card(slide)]))
    if is_next_to_it and _is_thin(host) and not host.is_titled_by_a_sentence:
        pair = Points([_as_card(host), _as_card(slide)], "columns")
        return replace(host, title=host.caption, caption=NO_TEXT, body=pair, notes=[])
    return None


def _as_card(slide: Slide) -> Point:
    assert isinstance(slide.body, Points)
    points = slide.body.points
    lines = (point.line for point in points)
    notes = [*slide.notes, *(block for point in points for block in point.notes)]
    return Point(slide.title, Prose.joined("\n", lines), notes)
