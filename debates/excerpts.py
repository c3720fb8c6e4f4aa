"""Finding what one seat quotes in what another said."""

from briefs.quotes import find_quote
from prose.references import as_shown
from prose.segments import Cite, Part, Prose
from provenance.sheet import Sheet


def excerpt(sheet: Sheet, said: Prose, quote: str, shortest: int) -> Prose | None:
    """The speaker's own segments: a figure keeps its origin, and nothing of the quoter's is printed."""
    texts = [sheet.figures[s.figure].text if isinstance(s, Cite) else s for s in said.segments]
    span = find_quote("".join(texts), as_shown(quote))
    if not span or span[1] - span[0] < shortest:
        return None
    start, end = span
    parts: list[Part] = []
    for segment, text in zip(said.segments, texts, strict=True):
        if within := text[max(start, 0) : max(end, 0)]:
            parts.append(segment if isinstance(segment, Cite) else within)
        start, end = start - len(text), end - len(text)
    return Prose.of(*parts)
