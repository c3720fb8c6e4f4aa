"""Running text as points, and as the slides that a verdict, a list or a passage becomes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from exports import document as tree
from exports.editions import Edition
from exports.printing import lines_in
from exports.slides.gists import first_sentence, gist, length_of
from exports.slides.slide import NO_TEXT, Point, Points, Slide, Statement
from exports.slides.topics import Topic, is_list, is_plain, under_their_leads
from prose.segments import Prose
from provenance.sheet import Sheet

# In characters.
HEADLINE, STATEMENT, LEDE, POINT, ROOMY_POINT = 160, 280, 210, 175, 240
SHORTEST_HEADLINE, SHORT_LINE = 30, 35
FEW = 3  # points, which can then be longer
MOST_GISTS = 5  # of a passage's paragraphs; the rest are in the notes


@dataclass(frozen=True)
class Passages:
    edition: Edition
    words: Mapping[str, str]

    @property
    def sheet(self) -> Sheet:
        return self.edition.sheet

    def points(self, blocks: Sequence[tree.Block], characters: int) -> list[Point]:
        points: list[Point] = []
        for block in blocks:
            match block:
                case tree.Paragraph():
                    points.append(
                        Point(block.lead or NO_TEXT, gist(self.sheet, block.text, characters), [block])
                    )
                case tree.Items() if points and points[-1].head and not points[-1].text:  # under a subheading
                    lines = (p.line for p in self.points(block.items, POINT))
                    points[-1].text = Prose.joined("\n", lines)
                    points[-1].notes.append(block)
                case tree.Items(items=paragraphs) | tree.Callout(paragraphs=paragraphs):
                    points += self.points(paragraphs, characters)
                case tree.Quote(by=Prose() as by):  # a speaker's first line is their position
                    text = gist(self.edition.original, lines_in(block.text)[0], characters)
                    points.append(Point(by, text, [block], is_quoted=True))
                case tree.Quote():
                    points.append(Point(NO_TEXT, gist(self.sheet, block.text, characters), [block]))
                case tree.Heading():
                    points.append(Point(block.text, NO_TEXT, [block]))
                case tree.Checks():
                    points += map(self._check, block.checks)
        return points

    def _check(self, check: tree.Check) -> Point:
        outcome = check.outcome(self.sheet)
        head = Prose.of(self.words[outcome], ": ", check.says, ".")
        return Point(head, check.finding(self.sheet), [tree.Checks(checks=[check])], outcome)

    def summary(self, topic: Topic, characters: int) -> Point:
        """A whole topic as one point: its opening, and what follows while that is only a line or two."""
        points, lines = self.points(topic.blocks, characters), list[Prose]()
        notes = [tree.Heading(text=topic.heading), *topic.blocks, *topic.folded]
        if points and points[0].is_quoted:
            return Point(
                topic.heading, Prose.of(points[0].text, "\n— ", points[0].head), notes, is_quoted=True
            )
        for point in takewhile(lambda point: not point.is_quoted, points):
            line = point.line
            used = sum(max(length_of(each), SHORT_LINE) for each in lines)
            if lines and (used > characters / 2 or used + length_of(line) > characters):
                break
            lines.append(line)
        return Point(topic.heading, Prose.joined("\n", lines), notes)

    def introduce(self, slide: Slide, paragraphs: Sequence[tree.Block]) -> None:
        for point in self.points(paragraphs[:1], LEDE):
            slide.lede = slide.lede or point.line
        slide.notes += paragraphs

    def verdict(
        self, blocks: Sequence[tree.Block], heading: Prose, within: Prose, figures: list[tree.Labelled]
    ) -> Slide:
        """Its first sentence is the title, over its reasons, its checks and the figures to watch."""
        points = self.points(blocks[:1], 2 * ROOMY_POINT) + self.points(blocks[1:], ROOMY_POINT)
        slide = Slide(heading, Points(points, "plain", headlines=figures))
        for first in points[:1]:
            headline, rest = (
                (first.head, first.text) if first.head else first_sentence(self.sheet, first.text)
            )
            if length_of(headline) <= HEADLINE and not self.sheet.spell(headline).endswith(":"):
                slide.title, slide.caption, first.head, first.text = headline, within, NO_TEXT, rest
        return slide

    def slides(self, blocks: Sequence[tree.Block], heading: Prose, within: Prose) -> Iterator[Slide]:
        """A line that the document sets apart is a title, or if it is long, a slide to itself."""
        slide, first = Slide(heading, Statement()), blocks[0]
        if isinstance(first, tree.Quote) and not first.by and length_of(first.text) <= STATEMENT:
            slide, blocks = Slide(first.text, Statement(), within, notes=[first]), blocks[1:]
            if not blocks or length_of(first.text) > HEADLINE:
                yield slide
                slide = Slide(heading, Statement())
        if blocks:
            slide.body = (
                self._list(slide, blocks) if is_list(blocks) else self._passage(slide, blocks, within)
            )
            yield slide

    def _list(self, slide: Slide, blocks: Sequence[tree.Block]) -> Points:
        blocks = under_their_leads(blocks)
        if is_plain(blocks[0]):
            self.introduce(slide, blocks[:1])
        slide.notes += filter(is_plain, blocks[1:])
        listed = [block for block in blocks if not is_plain(block)]
        count = len(self.points(listed, POINT))
        points = self.points(listed, POINT if count > FEW else ROOMY_POINT * (2 if count == 1 else 1))
        has_heads = all(point.head and point.text for point in points)
        if not all(isinstance(block, tree.Items) and block.ordered for block in listed):
            return Points(points, "columns" if has_heads else "bullets")
        if has_heads and 1 < count <= FEW + 1:
            return Points(
                [replace(p, head=Prose.of(f"{n}. ", p.head)) for n, p in enumerate(points, 1)], "columns"
            )
        return Points(points, "numbers")

    def _passage(self, slide: Slide, blocks: Sequence[tree.Block], within: Prose) -> Points:
        """Its first sentence is the title, over the opening of each paragraph, or a lone one's sentences."""
        points = self.points(blocks[:MOST_GISTS], max(POINT, 2 * ROOMY_POINT // len(blocks)))
        points[-1].notes += blocks[MOST_GISTS:]
        headline, rest = first_sentence(self.sheet, points[0].text)
        is_bare = is_plain(blocks[0]) and not slide.caption
        if is_bare and SHORTEST_HEADLINE <= length_of(headline) <= HEADLINE and (rest or points[1:]):
            slide.title, slide.caption, points[0].text = headline, within, rest
            slide.is_titled_by_a_sentence = True
        while is_bare and len(blocks) == 1 and len(points) < MOST_GISTS:
            points[-1].text, rest = first_sentence(self.sheet, points[-1].text)
            if not rest:
                break
            points.append(Point(NO_TEXT, rest))
        return Points(points, "bullets" if points[1:] else "plain")
