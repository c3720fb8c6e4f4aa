"""The document's running text, whose figures move with the rest."""

from exports.document import Heading, Quote, Sources, Table, unfolded
from exports.flattening import passages_in
from exports.workbook.grid import Cell, Page
from exports.workbook.wiring import Wiring
from prose.segments import Prose

WIDTH = 88  # characters: a lone column is not shrunk to fit a printed page


def text_page(wiring: Wiring, name: str) -> Page:
    page, argued = Page(name, wiring.words["tab_text"], [WIDTH]), wiring.original.spell
    for section in wiring.document.sections:
        waiting = [Cell(section.title, "header")]  # headings, until there is something under them
        for block in unfolded(section.blocks):
            passages: list[Prose | str] = []
            match block:
                case Heading():
                    waiting = [
                        *(cell for cell in waiting if cell.style == "header"),
                        Cell(block.text, "group"),
                    ]
                case Quote(by=Prose() as by):  # no what-if changes what a speaker said
                    passages = [f"{argued(by)}: {argued(block.text)}"]
                case Sources():
                    passages = [f"{argued(link.title)}\n{link.url}" for link in block.links]
                case _ if not isinstance(block, Table):
                    passages = [*passages_in(block)]
            if passages:
                for cell in (*waiting, *map(Cell, passages)):
                    page.add(cell)
                waiting = []
    return page
