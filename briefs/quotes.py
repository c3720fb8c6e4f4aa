"""Finding a model's quote in the text that it claims to quote."""

import re

Span = tuple[int, int]

# One character for one, so that positions in the folded text are positions in the original.
ALIKE = str.maketrans("‘’‚‛“”„«»–—‑‹", '\'\'\'\'"""""---<')


def find_quote(text: str, quote: str, *, whole_words: bool = False) -> Span | None:
    """Word for word, but for case, spacing, and the shape of quotation marks and dashes.

    With `whole_words`, "1 May" is not found in "21 May", nor "5%" in "2.5%".
    """
    words = quote.translate(ALIKE).strip(" \"'….").split()
    if not words:
        return None
    pattern = r"\s+".join(map(re.escape, words))
    if whole_words:  # Latin letters alone, since other scripts may set no space between words
        pattern = rf"(?<![a-z\d])(?<!\d[.,]){pattern}(?![a-z\d]|(?<=\d)[.,]\d)"
    match = re.search(pattern, text.translate(ALIKE), re.IGNORECASE)
    return match.span() if match else None
