"""One version of an agent's work, and the passages that it is made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from departments.agents import AGENTS, Exposure
from departments.heads import LineKind, Objection, Verdict
from exports.document import Block, Heading, Items, Paragraph, Quote, Table
from prose.segments import Prose

Rewrite = Callable[[Prose], Prose]


class PublicLine(BaseModel):
    ref: str  # L3. It names a place, so whatever includes it follows a rewrite
    kind: LineKind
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

    def rewritten(self, rewrite: Callable[[Prose, Exposure], Prose]) -> "Work":
        """With each passage put through `rewrite`, in reading order."""
        head = rewritten(self.head, lambda prose: rewrite(prose, self.head_exposure))
        lines = [
            line.model_copy(
                update={
                    "use": rewrite(line.use, "directions"),
                    "text": plain(rewrite(Prose.of(line.text), "public")),
                }
            )
            for line in self.lines
        ]
        body = rewritten(self.body, lambda prose: rewrite(prose, self.exposure))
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


def rewritten(blocks: Iterable[Block], rewrite: Rewrite) -> list[Block]:
    """Whatever is left with no words is dropped."""
    return [new for block in blocks if (new := _rewritten(block, rewrite))]


def _rewritten(block: Block, rewrite: Rewrite) -> Block | None:
    match block:
        case Heading() | Quote():
            return block.model_copy(update={"text": text}) if (text := rewrite(block.text)) else None
        case Paragraph():
            return _paragraph(block, rewrite)
        case Items():
            items = [new for item in block.items if (new := _paragraph(item, rewrite))]
            return Items(items=items, ordered=block.ordered) if items else None
        case Table():
            headers, *rows = ([rewrite(cell) for cell in row] for row in (block.headers, *block.rows))
            rows = [row for row in rows if any(row[1:] or row)]
            return Table(headers=headers, rows=rows) if rows else None
    raise TypeError(f"An agent's work holds no {block.kind} block.")


def _paragraph(paragraph: Paragraph, rewrite: Rewrite) -> Paragraph | None:
    lead = rewrite(paragraph.lead) if paragraph.lead else None
    text = rewrite(paragraph.text) if paragraph.text else paragraph.text
    return Paragraph(lead=lead or None, text=text) if text or (lead and not paragraph.text) else None


def as_text(blocks: Sequence[Block]) -> Prose:
    """Light Markdown with its figures still cited, for a prompt, a diff or a run's JSON."""
    return Prose.joined("\n\n", (Prose.joined("\n", _text_lines(block)) for block in blocks))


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
