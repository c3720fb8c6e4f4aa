"""Tables. Each cell names its column, so that a narrow screen can set a row out as a list."""

from django.utils.safestring import SafeString

from exports.document import Table
from exports.html.elements import Content, element
from exports.html.figures import Figures
from exports.printing import figure_columns, typeset
from prose.segments import Prose

PHONE_SHARES = 4  # of a phone's width: a column of figures takes one, and a column of words two
WIDE_FROM_COLUMNS = 5  # fewer fit the reading width
DENSE_FROM_COLUMNS = 8  # these need more than a laptop's width
DIRECTION = {None: "auto", "number": None}  # figures keep to their table's side, whatever their script


def table(figures: Figures, block: Table) -> SafeString:
    labels = [" · ".join(figures.sheet.spell(header).split("\n")) for header in block.headers]
    kinds = ["number" if is_figures else None for is_figures in figure_columns(block)]

    def row(cells: list[Prose], tag: str = "td") -> SafeString:
        scope = "col" if tag == "th" else None
        rest = (
            element(
                tag, _stacked(figures, cell), class_=kind, scope=scope, dir=DIRECTION[kind], data_label=label
            )
            for cell, kind, label in list(zip(cells, kinds, labels, strict=False))[1:]
        )
        return element(
            "tr", element("th", _stacked(figures, cells[0]), scope=scope or "row", dir="auto"), rest
        )

    traits = {
        "table": True,
        "wide": block.wide or len(labels) >= WIDE_FROM_COLUMNS,
        "stacks": len(labels) + kinds.count(None) > PHONE_SHARES and len(labels) < DENSE_FROM_COLUMNS,
        "dense": len(labels) >= DENSE_FROM_COLUMNS,
    }
    parts = [
        element("thead", row(block.headers, "th")),
        element("tbody", map(row, block.rows)),
        element("tfoot", row(block.total)) if block.total else None,
    ]
    return element("div", element("table", parts), class_=" ".join(filter(traits.get, traits)))


def _stacked(figures: Figures, cell: Prose) -> Content:
    lines: list[list[str]] = [[]]
    for segment in typeset(figures.sheet, cell).segments:
        first, *others = segment.split("\n") if isinstance(segment, str) else [figures.link(segment.figure)]
        lines[-1].append(first)
        lines += [[other] for other in others]
    lines[-1].append(figures.after(cell) or "")
    return lines[0] if len(lines) == 1 else [element("div", line) for line in lines]
