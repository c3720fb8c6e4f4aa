"""One version of an agent's work, and the passages that it is made of."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from departments.agents import AGENTS, Exposure
from departments.directions import SIZE, labels_wording
from departments.heads import LineKind, Objection, Verdict
from exports.document import Block, Fold, Heading, Items, Paragraph, Quote, Table, unfolded
from prose.segments import Prose

Rewrite = Callable[[Prose, Exposure], Prose]


class PublicLine(BaseModel):
    ref: str  # L3. It names a place, so whatever includes it follows a rewrite
    kind: LineKind | Literal["campaign_name"]
    use: Prose
    text: str


class Work(BaseModel):
    """Text that may be seen outside is plain words and ids, since no figure in it could stay."""

    agent: str
    version: int
    head: list[Block]
    lines: list[PublicLine] = []
    body: list[Block] = []
    # An adversary's alone.
    objections: list[Objection] = []
    conditions: list[Prose] = []
    verdict: Verdict | None = None

    @property
    def exposure(self) -> Exposure:
        return AGENTS[self.agent].exposure

    @property
    def head_exposure(self) -> Literal["internal", "directions"]:
        return "directions" if self.exposure == "directions" else "internal"

    @property
    def name(self) -> str:
        return next((line.text for line in self.lines if line.kind == "campaign_name"), "")

    def rewritten(self, rewrite: Rewrite) -> "Work":
        """With each passage put through `rewrite`, in reading order."""
        head = rewritten(self.head, rewrite, self.head_exposure)
        lines = [
            line.model_copy(
                update={
                    "use": rewrite(line.use, "directions"),
                    "text": plain(rewrite(Prose.of(line.text), "public")),
                }
            )
            for line in self.lines
        ]
        body = rewritten(self.body, rewrite, self.exposure)
        return self.model_copy(update={"head": head, "lines": lines, "body": body})

    def passages(self) -> list[tuple[Prose, Exposure]]:
        found: list[tuple[Prose, Exposure]] = []

        def note(prose: Prose, exposure: Exposure) -> Prose:
            found.append((prose, exposure))
            return prose

        self.rewritten(note)
        return found


def plain(prose: Prose) -> str:
    return prose.spell(lambda _: "")


def rewritten(blocks: Sequence[Block], rewrite: Rewrite, seen: Exposure) -> list[Block]:
    """Whatever is left with no words is dropped."""
    kept = []
    for before, block in pairwise([None, *blocks]):
        label = (before.text or before.lead) if isinstance(before, Paragraph) else None
        if block and (new := _rewritten(block, rewrite, _under(seen, label))):
            kept.append(new)
    return kept


def _under(seen: Exposure, *labels: Prose | None) -> Exposure:
    """In directions, what stands under a label such as "Headline" is copy."""
    is_given = seen == "directions" and any(label and labels_wording(plain(label)) for label in labels)
    return "public" if is_given else seen


def _rewritten(block: Block, rewrite: Rewrite, seen: Exposure) -> Block | None:
    match block:
        case Heading() | Quote():
            is_given = isinstance(block, Quote) and seen == "directions"
            text = rewrite(block.text, "public" if is_given else seen)
            return block.model_copy(update={"text": text}) if text else None
        case Paragraph():
            return _paragraph(block, rewrite, seen)
        case Fold():  # its summary is code's own wording, which nobody can patch away
            blocks = rewritten(block.blocks, rewrite, seen)
            return Fold(summary=block.summary, blocks=blocks) if blocks else None
        case Items():
            items = [new for item in block.items if (new := _paragraph(item, rewrite, seen))]
            return Items(items=items, ordered=block.ordered) if items else None
        case Table():
            headers = [rewrite(header, seen) for header in block.headers]
            rows = [
                [
                    rewrite(
                        cell,
                        seen if SIZE.fullmatch(plain(cell)) else _under(seen, block.headers[n], *row[:n]),
                    )
                    for n, cell in enumerate(row)
                ]
                for row in block.rows
            ]
            rows = [row for row in rows if any(row[1:] or row)]
            return Table(headers=headers, rows=rows) if rows else None
    raise TypeError(f"An agent's work holds no {block.kind} block.")


def _paragraph(paragraph: Paragraph, rewrite: Rewrite, seen: Exposure) -> Paragraph | None:
    lead = rewrite(paragraph.lead, seen) if paragraph.lead else None
    text = rewrite(paragraph.text, _under(seen, paragraph.lead)) if paragraph.text else paragraph.text
    return Paragraph(lead=lead or None, text=text) if text or (lead and not paragraph.text) else None


def as_text(blocks: Sequence[Block]) -> Prose:
    """Light Markdown with its figures still cited, for a prompt, a diff or a run's JSON."""
    return Prose.joined("\n\n", (Prose.joined("\n", _text_lines(block)) for block in unfolded(blocks)))


def _text_lines(block: Block) -> Iterator[Prose]:
    match block:
        case Heading():
            yield Prose.of("### ", block.text)
        case Quote():
            yield Prose.of("> ", block.text)
        case Paragraph():
            yield Prose.joined(" ", [Prose.of("**", block.lead, "**") if block.lead else "", block.text])
        case Items():
            yield from (Prose.of("- ", *_text_lines(item)) for item in block.items)
        case Table():
            rows = (block.headers, [Prose.of("---")] * len(block.headers), *block.rows)
            yield from (Prose.of("|", *(Prose.of(" ", cell, " |") for cell in row)) for row in rows)
