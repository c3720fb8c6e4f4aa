"""A document as Markdown."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import assert_never

from exports import document as tree
from exports.editions import Edition
from exports.look import Look
from exports.printing import CARD_FIELDS, address_of
from prose.segments import Prose

MARKUP = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)")
OPENS_A_BLOCK = re.compile(r"^([ \t]*\d*)([#>+=-]|(?<=\d)[.)](?=\s))", re.MULTILINE)


def to_markdown(edition: Edition) -> str:
    return "\n\n".join(MarkdownWriter(edition).document()) + "\n"


def render(edition: Edition, _: Look) -> bytes:
    return to_markdown(edition).encode()


class MarkdownWriter:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.sheet, self.words = edition, edition.sheet, edition.delivered.words

    def document(self) -> Iterator[str]:
        document = self.edition.delivered
        yield f"# {self.line(document.title)}"
        yield self.text(Prose.joined(" · ", [document.subtitle, self.edition.scenario]))
        for notice in self.edition.notices():
            yield f"> **{self.line(notice.text)}**"
        for section in document.sections:
            yield f"## {f'{section.number}. ' if section.number else ''}{self.line(section.title)}"
            yield from filter(None, map(self.block, section.blocks))

    def block(self, block: tree.Block) -> str:  # noqa: C901  # one case for each kind of block
        match block:
            case tree.Heading():
                return f"### {self.line(block.text)}"
            case tree.Paragraph():
                return self.paragraph(block)
            case tree.Items():
                return _list(map(self.paragraph, block.items), ordered=block.ordered)
            case tree.Table():
                total = (
                    [[f"**{cell}**" if cell else "" for cell in self.cells(block.total)]]
                    if block.total
                    else []
                )
                return _table([*map(self.cells, [block.headers, *block.rows]), *total])
            case tree.Quote() if block.by and self.edition.changes:
                return MarkdownWriter(self.edition.as_argued()).block(block)
            case tree.Quote() if block.by and block.voice:
                return _quote([f"**{self.line(block.by)}**", self.text(block.text)])
            case tree.Quote():
                return _quote([self.text(block.text), f"— {self.line(block.by)}" if block.by else ""])
            case tree.Callout():
                return _quote(map(self.paragraph, block.paragraphs))
            case tree.Checks():
                return _list(map(self.check, block.checks), ordered=False)
            case tree.Cards():
                headers = [Prose.of(self.words[field]) for field in CARD_FIELDS]
                return _table([self.cells(row) for row in (headers, *map(self.card_row, block.cards))])
            case tree.Sources():
                return _list(map(self.link, block.links), ordered=False)
            case tree.Fold():
                summary = escape(" ".join(self.sheet.spell(block.summary).split()), quote=False)
                inside = filter(None, map(self.block, block.blocks))
                return "\n\n".join([f"<details>\n<summary>{summary}</summary>", *inside, "</details>"])
            case tree.Bars() | tree.Shares() | tree.Flighting() | tree.Funnel() | tree.Tornado():
                return ""
            case _:
                assert_never(block)

    def link(self, link: tree.Link) -> str:
        ref = self.line(Prose.of(f"[{link.ref}]")) + " " if link.ref else ""
        excerpt = f"  \n“{self.line(link.excerpt)}”" if link.excerpt else ""
        return f"{ref}[{self.line(link.title or Prose.of(link.url))}]({address_of(link)}){excerpt}"

    def card_row(self, card: tree.Card) -> list[Prose]:
        values = {field: getattr(card, field) for field in CARD_FIELDS} | {"confidence": str(card.confidence)}
        values["statement"] = Prose.joined("\n", [card.statement, self.edition.finding(card.ref)])
        return list(map(Prose.of, values.values()))

    def check(self, check: tree.Check) -> str:
        outcome = self.words[check.outcome(self.sheet)]
        lead = Prose.of(outcome, ": ", check.says, ".")
        return self.paragraph(tree.Paragraph(lead=lead, text=check.finding(self.sheet)))

    def paragraph(self, paragraph: tree.Paragraph) -> str:
        lead = f"**{self.line(paragraph.lead)}** " if paragraph.lead else ""
        return (lead + self.text(paragraph.text)).rstrip()

    def cells(self, row: Iterable[Prose]) -> list[str]:
        return [self.escaped(cell).replace("\n", "<br>") for cell in row]

    def line(self, prose: Prose) -> str:
        return " ".join(self.escaped(prose).split())

    def text(self, prose: Prose) -> str:
        return OPENS_A_BLOCK.sub(r"\1\\\2", self.escaped(prose)).replace("\n", "  \n")

    def escaped(self, prose: Prose) -> str:
        return MARKUP.sub(r"\\\g<0>", self.sheet.spell(prose))


def _list(items: Iterable[str], *, ordered: bool) -> str:
    bullets = ((f"{number}. " if ordered else "- ", item) for number, item in enumerate(items, 1))
    return "\n".join(bullet + item.replace("\n", "\n" + " " * len(bullet)) for bullet, item in bullets)


def _quote(paragraphs: Iterable[str]) -> str:
    return "\n".join(
        f"> {line}" if line else ">" for line in "\n\n".join(filter(None, paragraphs)).split("\n")
    )


def _table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
