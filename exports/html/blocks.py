"""A document's sections and blocks."""

from typing import assert_never

from django.utils.safestring import SafeString

from exports import document as tree
from exports.html.cards import CardWriter
from exports.html.charts import bars, tornado
from exports.html.elements import Content, element, joined
from exports.html.plan_charts import flighting, funnel, shares
from exports.html.tables import table
from exports.printing import typeset
from prose.segments import Prose


class DocumentWriter:
    def __init__(self, cards: CardWriter, *, has_script: bool = True) -> None:
        self.cards, self.figures, self.words = cards, cards.figures, cards.words
        self.edition, self.has_script = self.figures.edition, has_script

    def sections(self) -> SafeString:
        return joined(map(self.section, self.edition.delivered.sections))

    def section(self, section: tree.Section) -> SafeString:
        number = element("span", str(section.number), class_="number") if section.number else None
        heading = element("h2", number, " ", self.figures.prose(section.title))
        return element("section", heading, self.body(section), id=section.key)

    def body(self, section: tree.Section) -> Content:
        return map(self.block, section.blocks)

    def block(self, block: tree.Block) -> SafeString:  # noqa: C901  # one case for each kind of block
        match block:
            case tree.Heading():
                return self.text("h3", block.text)
            case tree.Paragraph():
                return self.paragraph(block)
            case tree.Items():
                return element(
                    "ol" if block.ordered else "ul", (self.paragraph(i, "li") for i in block.items)
                )
            case tree.Table():
                return table(self.figures, block)
            case tree.Quote():
                return self.quote(block)
            case tree.Callout():
                return self.callout(block)
            case tree.Checks():
                return element("ul", map(self.check, block.checks), class_="checks")
            case tree.Bars():
                return bars(self.figures, block)
            case tree.Shares():
                return shares(self.figures, block)
            case tree.Flighting():
                return flighting(self.figures, block)
            case tree.Funnel():
                return funnel(self.figures, block, self.words)
            case tree.Tornado():
                return tornado(self.figures, block, self.words)
            case tree.Cards():
                return element("div", map(self.cards.card, block.cards), class_="cards")
            case tree.Sources():
                return element("ul", map(self.link, block.links), class_="sources")
            case tree.Fold():
                summary = self.text("summary", block.summary)
                return element("details", summary, map(self.block, block.blocks), class_="fold")
            case _:
                assert_never(block)

    def text(self, tag: str, prose: Prose) -> SafeString:
        return element(tag, self.figures.prose(prose), dir="auto")

    def paragraph(self, paragraph: tree.Paragraph, tag: str = "p") -> SafeString:
        lead: Content = (
            [element("strong", self.figures.prose(paragraph.lead)), " "] if paragraph.lead else None
        )
        return element(tag, lead, self.figures.prose(paragraph.text), dir="auto")

    def quote(self, quote: tree.Quote) -> SafeString:
        by = self.text("cite", quote.by) if quote.by else None
        words = self.figures.quoted(quote.text) if quote.by else self.figures.prose(quote.text)
        said = element("p", words, dir="auto")
        return element("blockquote", [by, said] if quote.voice else [said, by], class_=quote.voice)

    def link(self, link: tree.Link) -> SafeString:
        """A figure in its title is not linked to its chain: one link cannot hold another."""
        title = self.edition.sheet.spell(typeset(self.edition.sheet, link.title)) or link.url
        return element(
            "li",
            element("span", f"[{link.ref}]", class_="called") if link.ref else None,
            element("a", title, href=link.url, rel="noopener noreferrer nofollow", dir="auto"),
            element("small", link.url),
            element("q", self.figures.quoted(link.excerpt), dir="auto") if link.excerpt else None,
        )

    def callout(self, callout: tree.Callout) -> SafeString:
        text = element("div", map(self.paragraph, callout.paragraphs))
        button = element("button", "Copy", class_="button small needs-script", data_copy="", lang="en")
        can_copy = callout.tone == "copy" and self.has_script
        return element("div", button if can_copy else None, text, class_=f"callout {callout.tone}")

    def check(self, check: tree.Check) -> SafeString:
        outcome = check.outcome(self.edition.sheet)
        said = tree.Paragraph(lead=Prose.of(check.says, "."), text=check.finding(self.edition.sheet))
        return element(
            "li",
            element("span", self.words[outcome], class_=f"outcome {outcome}"),
            self.paragraph(said),
            class_="flipped" if outcome != check.outcome(self.edition.original) else None,
        )
