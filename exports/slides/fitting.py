"""Fits a slide's points to the room: smaller type first, within reason, and then more slides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from exports.slides.gists import gist, length_of
from exports.slides.room import Room
from exports.slides.slide import NO_TEXT, Point, Points, Slide
from prose.segments import Prose

SIZES = (20, 18, 16)
COLUMN_SIZES = (20, 18, 17, 16, 15, 14)
MOST_COLUMNS, MOST_POINTS = 6, 10
COMFORTABLE = 0.85  # of the room: larger type is not worth a crowded slide
LONGEST_HEAD = 110
FIRST_WORD = re.compile(r"(?:– )?([^\W\d_]+)(?=[ ,])")


def pages_of(heights: Sequence[float], room: float, most: int) -> list[range]:
    """As few pages as will do, filled evenly, so that the last is never a stray line."""

    def filled(limit: float, count: int) -> list[range]:
        starts, used = [0], 0.0
        for index, height in enumerate(heights):
            if index > starts[-1] and (used + height > limit or index - starts[-1] == count):
                starts, used = [*starts, index], 0
            used += height
        return [range(*ends) for ends in zip(starts, [*starts[1:], len(heights)], strict=True)]

    fewest = len(filled(room, most))
    tighter = (filled(room * share / 20, most) for share in range(4, 21))
    return next(pages for pages in tighter if len(pages) == fewest)


def fitted_points(slide: Slide, body: Points, room: Room) -> Iterator[Slide]:
    shortened = [replace(point, head=gist(room.sheet, point.head, LONGEST_HEAD)) for point in body.points]
    body = replace(body, points=shortened)
    if body.style == "columns" and (slides := _in_columns(slide, body, room)):
        yield from slides
        return
    style, area = "bullets" if body.style == "columns" else body.style, room.area(slide)
    points = [_within(point, style, area.width, area.height, room) for point in body.points]

    def heights(size: float) -> list[float]:
        return [room.point_height(point, style, size, area.width) for point in points]

    pages = pages_of(heights(SIZES[-1]), area.height, MOST_POINTS)
    fullest = {size: max(sum(heights(size)[page.start : page.stop]) for page in pages) for size in SIZES}
    size = next((size for size in SIZES if fullest[size] <= area.height * COMFORTABLE), SIZES[-1])
    if sum(bool(point.head or point.text) for point in points) == 1:
        style = "plain"
    for page in pages:
        part = Points(points[page.start : page.stop], style, page.start + 1, size=size)
        yield _page(slide, part if page.start else replace(part, headlines=body.headlines), page.start)


def _in_columns(slide: Slide, body: Points, room: Room) -> list[Slide]:
    """Nothing, if they do not fit."""
    count, cards = len(body.points), list(map(_as_card, body.points))
    for most in (MOST_COLUMNS, 4, 3, 2) if count > 1 else ():
        ends = [*range(0, count, most), count]
        if count % most == 1 and most > 2:  # no card is left on its own
            ends[-2] -= most // 3
        groups = [cards[start:end] for start, end in pairwise(ends)]
        for size in COLUMN_SIZES[count > 2 :]:
            share = COMFORTABLE if size > SIZES[-1] else 1
            if all(
                room.point_height(point, "columns", size, box.width) <= box.height * share
                for group in groups
                for point, box in zip(group, room.cells(slide, max(len(group), 2)), strict=False)
            ):
                return [
                    _page(slide, Points(group, "columns", size=size), n) for n, group in enumerate(groups)
                ]
    return []


def _as_card(point: Point) -> Point:
    """Its text ran on from its head, and now stands under it. A word such as "iPhone" is left alone."""
    *head, last = point.head.segments or ("",)
    first, *rest = point.text.segments or ("",)
    if isinstance(first, str) and (word := FIRST_WORD.match(first)):
        first = (word[1].capitalize() if word[1].islower() else word[1]) + first[word.end() :]
    text = Prose(segments=Prose.of(first, *rest).segments, otherwise=point.text.otherwise)
    return replace(
        point, head=Prose.of(*head, last.rstrip(":.") if isinstance(last, str) else last), text=text
    )


def _page(slide: Slide, body: Points, number: int) -> Slide:
    notes = [block for point in body.points for block in point.notes]
    shown = replace(body, points=[point for point in body.points if point.head or point.text])
    if number:
        return replace(slide, body=shown, lede=NO_TEXT, notes=notes)
    return replace(slide, body=shown, notes=[*slide.notes, *notes])


def _within(point: Point, style: str, width: float, height: float, room: Room) -> Point:
    characters, text = length_of(point.text), point.text
    while characters > 20 and room.point_height(point, style, SIZES[-1], width) > height:
        characters = characters * 3 // 4
        point = replace(point, text=gist(room.sheet, text, characters))
    return point
