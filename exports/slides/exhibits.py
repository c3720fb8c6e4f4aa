"""Tables, checks, the register and sources, as the bodies of slides."""

from collections.abc import Mapping

from exports import document as tree
from exports.editions import Edition
from exports.printing import address_of, figure_columns
from exports.slides.gists import gist
from exports.slides.slide import NO_TEXT, Grid, Point, Points, Row
from prose.segments import Prose

Exhibit = tree.Table | tree.Checks | tree.Cards | tree.Sources | tree.Chart

ON_THE_SLIDE = ("ref", "statement", "value", "range", "confidence", "basis")
IN_THE_NOTES = ("if_wrong", "validate_by", "history")
LONGEST_LINK = 140


def body_of(exhibit: Exhibit, edition: Edition, words: Mapping[str, str]) -> Grid | Points | tree.Chart:
    sheet = edition.sheet
    match exhibit:
        case tree.Table(headers=headers):
            rows = [
                Row((cells + [NO_TEXT] * len(headers))[: len(headers)], is_total=cells is exhibit.total)
                for cells in (*exhibit.rows, *filter(None, [exhibit.total]))
            ]
            return Grid(headers, rows, [False, *figure_columns(exhibit)[1:]])
        case tree.Checks(checks=checks):
            rows = [
                Row([check.says, Prose.of(words[outcome]), check.finding(sheet)], outcome=outcome)
                for check in sorted(checks, key=lambda check: check.holds(sheet))  # bad news first
                if (outcome := check.outcome(sheet))
            ]
            return Grid([NO_TEXT] * 3, rows, [False] * 3)
        case tree.Cards(cards=cards):
            headers = tree.row(*(words[field] for field in ON_THE_SLIDE))
            is_numeric = [field in ("value", "confidence") for field in ON_THE_SLIDE]
            return Grid(headers, [_entry(card, edition, words) for card in cards], is_numeric)
        case tree.Sources(links=links):
            return Points([_source(link, edition) for link in links], "plain")
        case _:
            return exhibit


def _entry(card: tree.Card, edition: Edition, words: Mapping[str, str]) -> Row:
    statement = Prose.joined("\n", [card.statement, edition.finding(card.ref)])
    case = (Prose.of(words[field], ": ", text) for field in IN_THE_NOTES if (text := getattr(card, field)))
    note = tree.Paragraph(lead=Prose.of(card.ref), text=Prose.joined(" ", case))
    return Row(
        tree.row(card.ref, statement, card.value, card.range, str(card.confidence), card.basis), [note]
    )


def _source(link: tree.Link, edition: Edition) -> Point:
    head = Prose.joined(" ", [link.ref and f"[{link.ref}]", gist(edition.sheet, link.title, LONGEST_LINK)])
    address = link.url[:LONGEST_LINK] + "…" * (len(link.url) > LONGEST_LINK)
    return Point(head, Prose.of(address), [tree.Sources(links=[link])], url=address_of(link))
