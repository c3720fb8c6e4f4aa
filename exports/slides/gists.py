"""The opening of a passage, which is where a writer puts its point."""

from prose.references import STAND_IN
from prose.segments import Cite, Prose
from prose.sentences import SENTENCE_END
from provenance.sheet import Sheet

FIGURE_CHARACTERS = 12  # about what one takes, with its mark
TOO_SHORT_TO_STAND = 70  # characters: "That is fair." needs the sentence after it
STRETCH = 1.45  # an opening sentence may run this far over before it is cut


def length_of(prose: Prose) -> int:
    return len(prose.spell(lambda _: " " * FIGURE_CHARACTERS))


def first_sentence(sheet: Sheet, prose: Prose) -> tuple[Prose, Prose]:
    """And the rest."""
    text, cites = _flattened(sheet.current(prose))
    end = SENTENCE_END.search(text)
    first, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    return _restored(first, cites), _restored(rest, cites[first.count(STAND_IN) :])


def gist(sheet: Sheet, prose: Prose, characters: int) -> Prose:
    """Whole sentences, to about this length. One that is far longer is cut at a word, and shows it."""
    prose = sheet.current(prose)
    if length_of(prose) <= characters:
        return prose
    text, cites = _flattened(prose)

    def length(end: int) -> int:
        return end + text.count(STAND_IN, 0, end) * (FIGURE_CHARACTERS - 1)

    kept = 0
    for end in (*(found.start() for found in SENTENCE_END.finditer(text)), len(text)):
        if length(end) > characters * (STRETCH if length(kept) < TOO_SHORT_TO_STAND else 1):
            break
        is_open = text.count("“", 0, end) > text.count("”", 0, end) or text.count('"', 0, end) % 2
        if not is_open:  # half a quotation would misquote
            kept = end
    if kept:
        return _restored(text[:kept].rstrip(), cites)
    end = next(end for end in range(min(characters, len(text)), -1, -1) if length(end) <= characters)
    # Without spaces, as in Chinese, it is cut anywhere but inside a number.
    words = text[:end].rpartition(" ")[0] or text[:end].rstrip("0123456789")
    return _restored(words.rstrip(" ,;:") + "…", cites)


def _flattened(prose: Prose) -> tuple[str, list[Cite]]:
    text = prose.spell(lambda _: STAND_IN, lambda words: words.replace(STAND_IN, ""))
    return text, [segment for segment in prose.segments if isinstance(segment, Cite)]


def _restored(text: str, cites: list[Cite]) -> Prose:
    first, *others = text.split(STAND_IN)
    return Prose.of(first, *(part for pair in zip(cites, others, strict=False) for part in pair))
