"""Finding a model's quote in the text that it claims to quote."""

import re

Span = tuple[int, int]

# One character for one, so that positions in the folded text are positions in the original.
ALIKE = str.maketrans("‘’‚‛“”„«»–—‑‹", '\'\'\'\'"""""---<')


def find_quote(text: str, quote: str) -> Span | None:
    """Word for word, but for case, spacing, and the shape of quotation marks and dashes."""
    words = quote.translate(ALIKE).strip(" \"'….").split()
    if not words:
        return None
    match = re.search(r"\s+".join(map(re.escape, words)), text.translate(ALIKE), re.IGNORECASE)
    return match.span() if match else None
