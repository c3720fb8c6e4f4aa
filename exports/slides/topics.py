"""A section cut at its headings, and what kind of thing each part is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from exports import document as tree
from exports.slides.exhibits import Exhibit
from exports.slides.slide import NO_TEXT
from prose.segments import Prose


@dataclass(eq=False)
class Topic:
    heading: Prose
    blocks: list[tree.Block] = field(default_factory=list)
    folded: list[tree.Block] = field(default_factory=list)

    @property
    def is_prose(self) -> bool:
        return not any(
            isinstance(block, Exhibit) or tone_of(block) in ("verdict", "gap") for block in self.blocks
        )

    @property
    def is_slight(self) -> bool:
        return not self.heading and len(self.blocks) == 1 and isinstance(self.blocks[0], tree.Paragraph)


def topics_of(section: tree.Section) -> list[Topic]:
    """A fold stays folded, unless the section would have nothing else to show."""
    unfolded = [block for block in section.blocks if not isinstance(block, tree.Fold)]
    opens_folds, topics = len(unfolded) <= 1 and all(map(is_plain, unfolded)), [Topic(NO_TEXT)]
    for block in _opened(section.blocks) if opens_folds else section.blocks:
        if isinstance(block, tree.Heading):
            topics.append(Topic(block.text))
        elif isinstance(block, tree.Fold) and topics[-1].blocks:
            topics[-1].folded += [tree.Heading(text=block.summary), *block.blocks]
        else:
            topics[-1].blocks += tree.unfolded([block])
    return [topic for topic in topics if topic.blocks or topic.heading.cited()]


def _opened(blocks: Sequence[tree.Block]) -> Iterator[tree.Block]:
    for block in blocks:
        yield from (
            [tree.Heading(text=block.summary), *block.blocks] if isinstance(block, tree.Fold) else [block]
        )


def tone_of(block: tree.Block) -> str:
    return block.tone if isinstance(block, tree.Callout) else ""


def _has_lead(block: tree.Block) -> bool:
    return bool(isinstance(block, tree.Paragraph) and block.lead)


def is_plain(block: tree.Block) -> bool:
    return isinstance(block, tree.Paragraph) and not block.lead


def is_list(blocks: Sequence[tree.Block]) -> bool:
    """Its parts stand on their own, so each is shown."""
    named = sum(_has_lead(block) or bool(isinstance(block, tree.Quote) and block.by) for block in blocks)
    return named > 1 or any(isinstance(block, tree.Items | tree.Callout) for block in blocks)


def under_their_leads(blocks: Sequence[tree.Block]) -> list[tree.Block]:
    """A lead on a line of its own, such as a question, takes the paragraph that answers it."""
    joined: list[tree.Block] = []
    for block in blocks:
        match joined[-1:], block:
            case [tree.Paragraph() as last], tree.Paragraph() if is_plain(block) and not last.text:
                joined[-1] = tree.Paragraph(lead=last.lead, text=block.text)
            case _:
                joined.append(block)
    return joined
