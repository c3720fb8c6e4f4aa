"""The chart of a campaign's budget split. It is drawn from the media table, so it follows a correction."""

from collections.abc import Iterator, Sequence

from exports.document import Block, Share, Shares, Table
from exports.wording import Wording
from prose.segments import Cite, Prose
from provenance.sheet import Sheet

WORKING_MEDIA = "working media"  # how the register describes the sum that is split


def with_split_chart(blocks: Sequence[Block], sheet: Sheet, say: Wording) -> Iterator[Block]:
    """Under a strategy the table has no money, and so no chart."""
    cited = (s for b in blocks if b.kind == "paragraph" for s in b.text.segments if isinstance(s, Cite))
    whole = next((cite for cite in cited if sheet.figures[cite.figure].about == WORKING_MEDIA), None)
    for block in blocks:
        if whole and isinstance(block, Table):
            parts = [part for cells in block.rows if (part := _part(cells))]
            if len(parts) == len(block.rows):
                yield Shares(title=say("working_media"), whole=whole, parts=parts)
        yield block


def _part(cells: Sequence[Prose]) -> Share | None:
    match [cell.segments for cell in cells[1:]]:
        case [*_, (Cite() as share,), (Cite() as amount,)]:
            return Share(label=cells[0], value=amount, share=share)
    return None
