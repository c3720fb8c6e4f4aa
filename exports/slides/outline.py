"""Which slides a section becomes. It goes by the shape of the blocks alone, and knows no format.

A table or a chart gets a slide. A list gets a slide. Passages under their own headings share one, each
reduced to its opening. A fold, which a reader of the page would not see unasked, goes to the notes.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby, takewhile

from exports import document as tree
from exports.editions import Edition
from exports.slides.digests import digest_of
from exports.slides.exhibits import Exhibit, body_of
from exports.slides.gists import first_sentence, length_of
from exports.slides.passages import FEW, HEADLINE, LEDE, POINT, ROOMY_POINT, Passages
from exports.slides.slide import NO_TEXT, Points, Slide, Statement
from exports.slides.topics import Topic, is_list, is_plain, tone_of, topics_of
from prose.segments import Prose

MOST_TOPICS = 6  # a section with more is a dossier, and gets an overview in place of a slide for each list


class Outliner:
    def __init__(self, edition: Edition, words: Mapping[str, str]) -> None:
        self.edition, self.words, self.passages = edition, words, Passages(edition, words)
        self.headlines = list(edition.delivered.headlines)  # until a verdict has shown them
        self.is_past_a_digest = False  # the section's later tables and checks are then its workings

    def slides(self, section: tree.Section) -> list[Slide]:
        name, topics = name_of(section), topics_of(section)
        self.is_past_a_digest = False
        opening = topics.pop(0) if topics[1:] and topics[0].is_slight else None
        slides = self._of_topics(topics, name)
        if opening and (slides[0].lede or isinstance(slides[0].body, Statement)):
            slides[:0] = self._of_topic(opening, name)
        elif opening:
            self._open_with(slides[0], opening)
        for slide in slides:
            slide.section = section
            slide.caption = slide.caption or (name if slide.title else NO_TEXT)
            slide.title = slide.title or name
        return slides

    def _of_topics(self, topics: list[Topic], name: Prose) -> list[Slide]:
        headed = [topic for topic in topics if topic.heading and topic.blocks and topic.is_prose]
        brief = [topic for topic in headed if len(headed) > MOST_TOPICS or not is_list(topic.blocks)]
        slides: list[Slide] = []
        for topic in topics:
            last = slides[-1].body if slides else None
            has_room = isinstance(last, Points) and last.style == "columns" and not topics[0].heading
            if topic in brief and brief[1:]:
                slides += [self._overview(headed, brief)] if topic is brief[0] else []
            elif topic in brief and len(topics) == 2 and has_room and isinstance(last, Points):
                last.points.append(self.passages.summary(topic, POINT))
            else:
                slides += self._of_topic(topic, name)
        return slides

    def _overview(self, headed: list[Topic], brief: list[Topic]) -> Slide:
        """A topic between them keeps its place, though it has a slide too: they may be steps in order."""
        between = headed[headed.index(brief[0]) : headed.index(brief[-1]) + 1]
        shown = [topic for topic in between if topic in brief or is_plain(topic.blocks[0])]
        points = [
            self.passages.summary(topic, ROOMY_POINT if len(shown) <= FEW else POINT) for topic in shown
        ]
        return Slide(NO_TEXT, Points(points, "columns"), is_overview=True)

    def _open_with(self, slide: Slide, opening: Topic) -> None:
        """A paragraph too slight for a slide of its own heads the next one."""
        (point,) = self.passages.points(opening.blocks, HEADLINE + LEDE)
        headline, rest = first_sentence(self.edition.sheet, point.text)
        if slide.title or point.head or length_of(headline) > HEADLINE:
            slide.lede = point.line
        else:
            slide.title, slide.lede = headline, rest
        slide.notes[:0] = [*opening.blocks, *opening.folded]

    def _of_topic(self, topic: Topic, name: Prose) -> list[Slide]:
        blocks, within, slides = topic.blocks, Prose.joined(" · ", [name, topic.heading]), []
        if blocks and tone_of(blocks[0]) in ("verdict", "gap"):
            said = list(takewhile(lambda b: isinstance(b, tree.Checks) or not isinstance(b, Exhibit), blocks))
            slides.append(self.passages.verdict(said, topic.heading, within, self.headlines))
            blocks, self.headlines = blocks[len(said) :], []
        slides += self._of_blocks(blocks, topic.heading, within)
        slides = slides or [Slide(topic.heading, Statement())]
        slides[0 if slides[0].lede else -1].notes += topic.folded
        return slides

    def _of_blocks(self, blocks: list[tree.Block], heading: Prose, within: Prose) -> list[Slide]:
        slides: list[Slide] = []
        waiting: list[tree.Block] = []  # words that introduce the next exhibit
        runs = [list(run) for _, run in groupby(blocks, lambda block: isinstance(block, Exhibit))]
        for run in runs:
            is_aside = (
                len(run) <= FEW and all(isinstance(b, tree.Paragraph) for b in run) and not is_list(run)
            )
            if exhibits := [
                s for b in run if isinstance(b, Exhibit) for s in self._exhibits(b, heading, within)
            ]:
                self.passages.introduce(exhibits[0], waiting)
                slides, waiting = slides + exhibits, []
            elif len(runs) == 1 or not is_aside:
                slides += self.passages.slides(run, heading, within)
            elif slides:
                self.passages.introduce(slides[-1], run)
            else:
                waiting = run
        return slides

    def _exhibits(self, block: Exhibit, heading: Prose, within: Prose) -> Iterator[Slide]:
        if isinstance(block, tree.Table) and (digest := digest_of(block)):
            yield Slide(heading, body_of(digest, self.edition, self.words))
            self.is_past_a_digest = True
        title = block.title if isinstance(block, tree.Chart) else heading
        slide = Slide(
            title, body_of(block, self.edition, self.words), within if title != heading else NO_TEXT
        )
        slide.is_workings = self.is_past_a_digest and isinstance(block, tree.Table | tree.Checks)
        yield slide


def name_of(section: tree.Section) -> Prose:
    return Prose.of(f"{section.number}. " if section.number else "", section.title)
